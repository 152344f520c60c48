"""Builds the virtual Pi's kernel, its card, and the parcel of sources and packages that stands in for a network."""

import lzma
import os
import re
import shutil
import sys
import tarfile
import tomllib
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from rig.programs import ROOT, run
from tests.virtual_pi import boot
from tests.virtual_pi.debian import ARMHF, BINFMT, TRIXIE, cached, download, run_with_arm, tree

HERE = Path(__file__).parent

_PROGRAMS = {
    "qemu-system-aarch64": "qemu-system-arm",
    "qemu-img": "qemu-utils",
    "mmdebstrap": "mmdebstrap",
    "dpkg-scanpackages": "dpkg-dev",
    "fdtput": "device-tree-compiler",
    "mke2fs": "e2fsprogs",
    "mkfs.vfat": "dosfstools",
    "mcopy": "mtools",
    "depmod": "kmod",
    "cpio": "cpio",
    "swig": "swig",
    "git": "git",
}
_TOOLS = ["busybox-static", "make", "dash", "coreutils", "sed", "grep"]
# Raspberry Pi OS Lite has all of these. It does not have NumPy, Pillow or pip.
_SYSTEM = ["systemd-sysv", "udev", "dbus", "kmod", "libpam-systemd", "iproute2", "e2fsprogs", "dosfstools", "polkitd"]
_SYSTEM += ["python3-venv", "python3-gpiozero", "python3-spidev", "python3-smbus2"]
_STOCK = ["python3-pil", "python3-numpy", "python3-pip"]
"""Through ssh the installer asks apt for these, which would take an emulated processor many minutes to set up."""
_NETWORK = ["network-manager", "dnsmasq-base", "wpasupplicant", "wireless-regdb", "iw", "rfkill"]
_NETWORK += ["openssh-server", "sudo", "systemd-timesyncd", "tzdata"]
_NEIGHBOURS = ["hostapd", "busybox"]
"""For the checks to play a router and a phone."""
_FILES = {
    "etc/fstab": "/dev/vda / ext4 defaults,noatime 0 0\n/dev/vdc /boot/firmware vfat defaults 0 2\n",
    "etc/hostname": "raspberrypi\n",
    "etc/machine-id": "f" * 32 + "\n",
    "etc/systemd/journald.conf.d/pi.conf": "[Journal]\nStorage=volatile\n",
    "etc/udev/rules.d/99-pi.rules": "".join(
        f'SUBSYSTEM=="{subsystem}", GROUP="{group}", MODE="0660"\n'
        for subsystem, group in (("gpio", "gpio"), ("i2c-dev", "i2c"), ("spidev", "spi"))
    ),
}
_MIRRORS = {
    "etc/apt/sources.list": "deb [trusted=yes] file:/srv/apt ./\n",
    "etc/pip.conf": "[global]\nno-index = true\nfind-links = /srv/wheels\n",
}
_NEVER_STARTED = {
    "var/lib/NetworkManager/NetworkManager.state": "[main]\nWirelessEnabled=false\n",
    "etc/cloud/cloud.cfg.d/99_pi.cfg": "datasource_list: [NoCloud, None]\nnetwork: {config: disabled}\n"
    "datasource: {NoCloud: {seedfrom: 'file:///boot/firmware/'}}\n",
    "etc/systemd/system/cloud-init-local.service.d/pi.conf": "[Unit]\nRequiresMountsFor=/boot/firmware\n",
    # Until this has run there is no room for the console, and a large card takes its time.
    "etc/systemd/system/resize.service": "[Unit]\nConditionPathExists=!/var/lib/resized\n[Service]\nType=oneshot\n"
    "ExecStart=sh -c 'sleep 30 && resize2fs /dev/vda && touch /var/lib/resized'\n",
    "etc/systemd/system/multi-user.target.d/resize.conf": "[Unit]\nWants=resize.service\n",
}


def missing():
    """What this machine lacks, in words."""
    if os.geteuid():
        return "root, to build its card. Run: sudo make test-pi"
    packages = [package for program, package in _PROGRAMS.items() if not shutil.which(program)]
    if not all(rule.exists() for rule in BINFMT) and os.uname().machine != "aarch64":
        packages.append("qemu-user-static")
    return packages and f"more packages. Run: sudo apt install {' '.join(packages)}"


def machine(debian):
    board = ["-M", "virt,highmem=off" if debian == ARMHF else "virt", "-cpu", debian.processor, "-m", "512"]
    return ["qemu-system-arm" if debian == ARMHF else "qemu-system-aarch64", *board, "-nic", "none", "-display", "none"]


def _system(debian):
    packages = _SYSTEM if debian == ARMHF else _SYSTEM + _NETWORK + _NEIGHBOURS
    packages = packages + ["netplan.io", "cloud-init"] * (debian == TRIXIE)
    return tree("system", debian, "minbase", packages)


def _kernel(debian):
    """Debian's kernel with the tools that build for it, and its version."""

    def version(root):
        return next(root.glob("boot/vmlinuz-*")).name.removeprefix("vmlinuz-")

    def finish(root):
        for link, target in ("bin", "usr/bin"), ("lib", "usr/lib"), ("usr/bin/awk", "/bin/busybox"):
            if not (root / link).exists():  # unpacking alone does not make these
                (root / link).symlink_to(target)
        run("depmod", "--basedir", root, version(root))

    flavour, for_lgpio = ("armmp", ["gcc", "libc6-dev", "libpython3-dev"]) if debian == ARMHF else ("arm64", [])
    packages = [f"linux-image-{flavour}", f"linux-headers-{flavour}", *_TOOLS, *for_lgpio]
    root = tree("kernel", debian, "extract", packages, finish)
    return root, version(root)


_AS_ON_A_PI = [
    ("s", "/", "model", "Raspberry Pi 4 Model B (virtual)"),
    ("x", "/system", "linux,revision", "c03114"),
    ("s", "/aliases", "i2c1", "/soc/i2c"),
    ("u", "/soc/i2c", "clock-frequency", "400000"),
]


def firmware(debian):
    """A folder with the kernel, its initramfs, and a device tree that says it is a Pi 4."""
    root, version = _kernel(debian)

    def make(folder):
        shutil.copy(root / f"boot/vmlinuz-{version}", folder / "kernel")
        shutil.rmtree(root / "board", ignore_errors=True)
        _write(root, {"board/board.c": (HERE / "board.c").read_text(), "board/Makefile": "obj-m := board.o\n"})
        _write(root, {"dev/null": ""})
        run_with_arm(
            debian, "chroot", root, "make", "-s", "-C", f"/usr/src/linux-headers-{version}", "M=/board", "modules"
        )

        files = folder / "initramfs"
        for name in ("bin", "dev", "root", "modules"):
            (files / name).mkdir(parents=True)
        for source, name in ((root / "bin/busybox", "bin"), (root / "board/board.ko", ""), (HERE / "init.sh", "init")):
            shutil.copy(source, files / name)
        wanted = ["virtio_mmio", "virtio_blk", "crc32c_generic", "ext4"]
        listed = run("modprobe", "--dirname", root, "--set-version", version, "--show-depends", "--all", *wanted)
        for order, module in enumerate(dict.fromkeys(re.findall(r"^insmod (\S+)", listed.stdout, re.M))):
            code = Path(module).read_bytes()
            (files / f"modules/{order:02}.ko").write_bytes(lzma.decompress(code) if module.endswith(".xz") else code)
        run("sh", "-c", "find . | cpio --create --format newc >../initrd", cwd=files)

        run(*machine(debian), "-M", "dumpdtb=pi.dtb", cwd=folder)
        for kind, *place_and_value in _AS_ON_A_PI:
            run("fdtput", "-p", "-t", kind, folder / "pi.dtb", *place_and_value)

    return cached(
        f"{debian}-firmware",
        [version, machine(debian), _AS_ON_A_PI, *((HERE / name).read_text() for name in ("board.c", "init.sh"))],
        make,
    )


def lite_card(debian):
    """As an image of Raspberry Pi OS Lite is before its first boot, with no way to get a package."""

    def finish(root):
        _write(root, _NEVER_STARTED)
        with TemporaryDirectory() as scratch:
            _package_lgpio(debian, Path(scratch), Path(scratch))
            run("dpkg", "--root", root, "--log=/dev/null", "--install", Path(scratch, "lgpio.deb"))

    return _card("lite", debian, _NEVER_STARTED, finish, spare_megabytes=60)


def stocked_card(debian):
    """For installing as through ssh. Its apt and pip take what they ask for from the parcel."""

    def finish(root):
        _write(root, _MIRRORS)
        (root / "srv/apt").mkdir()
        download(debian, _STOCK, root / "srv/apt")
        install = f"apt-get update && apt-get install --yes --no-install-recommends {' '.join(_STOCK)}"
        run_with_arm(debian, "chroot", root, "sh", "-c", install)
        shutil.rmtree(root / "srv/apt")

    return _card("stocked", debian, [_MIRRORS, _STOCK], finish, spare_megabytes=1500)


def _card(name, debian, inputs, finish, spare_megabytes):
    """Debian, with what Raspberry Pi OS adds that the console relies on. Its boot partition is boot.img, beside it."""
    system, (kernel, version) = _system(debian), _kernel(debian)

    def make(folder):
        root, raw = folder / "root", folder / "card.raw"
        run("cp", "--archive", system, root)
        finish(root)
        run("cp", "--archive", "--link", kernel / "lib/modules", root / "usr/lib")
        _write(root, _FILES)
        (root / "boot/firmware").mkdir()
        for group in ("gpio", "i2c", "spi"):
            run("groupadd", "--prefix", root, "--system", group)
        # The file system's own tables take a twentieth.
        megabytes = int(run("du", "--summarize", "-m", root).stdout.split()[0]) * 21 // 20 + spare_megabytes
        run("mke2fs", "-q", "-t", "ext4", "-E", "lazy_itable_init=0", "-d", root, raw, f"{megabytes}M")
        os.truncate(raw, 3 << 30)
        run("qemu-img", "convert", "-O", "qcow2", raw, folder / "card.qcow2")
        raw.unlink()
        shutil.rmtree(root)
        boot.make(folder / "boot.img")

    return cached(f"{debian}-{name}", [system.name, version, _FILES, inputs], make) / "card.qcow2"


def working_tree(folder):
    """Copies the checkout as it is now, committed or not."""
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).stdout.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


def release(commit):
    def make(folder):
        run("git", "archive", "--output", folder / "source.tar", commit, cwd=ROOT)
        run("tar", "--extract", "--file", "source.tar", cwd=folder)
        (folder / "source.tar").unlink()

    return cached("release", commit, make)


def parcel(debian, source, path):
    """An archive, for /srv, of a version's source and of everything that its installer would download."""
    with tarfile.open(path, "w") as archive:
        for name, folder in ("farkle", source), ("apt", _debs(debian, source)), ("wheels", _wheels(debian, source)):
            archive.add(folder, name)
    return path


def _installer_says(source, name):
    return re.search(rf"^{name}=[('](.*)[)']$", (source / "systemd/install.sh").read_text(), re.M)[1]


def _debs(debian, source):
    packages = sorted(set(_installer_says(source, "PACKAGES").split()) - {"python3-lgpio", *_SYSTEM, *_STOCK})

    def make(folder):
        with TemporaryDirectory() as scratch:
            _package_lgpio(debian, Path(scratch), folder)
        download(debian, packages, folder)

    return cached(f"{debian}-apt", packages, make)


def _package_lgpio(debian, scratch, folder):
    """Raspberry Pi OS has python3-lgpio and Debian does not. Its wheel for Python 3.11 also loads in 3.13."""
    modules = scratch / "deb/usr/lib/python3/dist-packages"
    if debian == ARMHF:
        modules.mkdir(parents=True)
        for path in _compiled_lgpio().iterdir():
            shutil.copy(path, modules)
    else:
        _download("3.11", "aarch64", scratch, "lgpio")
        zipfile.ZipFile(next(scratch.glob("lgpio*.whl"))).extractall(modules)
        next(modules.glob("_lgpio*.so")).rename(modules / "_lgpio.so")
    control = "Package: python3-lgpio\nVersion: 0.2.2\nArchitecture: all\nMaintainer: none\nDescription: stand-in\n"
    _write(scratch, {"deb/DEBIAN/control": control})
    run("dpkg-deb", "--build", scratch / "deb", folder / "lgpio.deb")


def _compiled_lgpio():
    """It has no wheel for 32-bit ARM."""

    def make(folder):
        root, _ = _kernel(ARMHF)
        with TemporaryDirectory(dir=root) as scratch:
            run(sys.executable, "-m", "pip", "download", "--no-binary=lgpio", "--dest", scratch, "lgpio")
            run("sh", "-ec", "tar -xf *.gz --strip-components=1; swig -python lgpio.i", cwd=scratch)
            gcc = f"gcc -w -shared -fPIC -pthread -Isrc -I/usr/include/python{ARMHF.python} -o _lgpio.so"
            command = f"cd {Path(scratch).name}; {gcc} lgpio_wrap.c src/*.c"
            run_with_arm(ARMHF, "chroot", root, "dash", "-ec", command)
            for name in ("lgpio.py", "_lgpio.so"):
                shutil.copy(Path(scratch, name), folder)

    return cached("armhf-lgpio", ARMHF.python, make)


def _wheels(debian, source):
    project, pins = tomllib.loads((source / "pyproject.toml").read_text()), source / "constraints.txt"
    from_apt = _installer_says(source, "FROM_APT")
    wanted = [*project["project"]["dependencies"], *project["build-system"]["requires"]]

    def make(folder):
        _download(debian.python, "aarch64", folder, "--constraint", pins, *wanted)
        for wheel in list(folder.iterdir()):
            pin = "==".join(wheel.name.split("-")[:2])
            if re.match(from_apt, pin, re.I):
                wheel.unlink()
            elif debian == ARMHF and "aarch64" in wheel.name:
                _download(debian.python, "armv7l", folder, "--no-deps", pin)

    return cached(f"{debian}-wheels", [wanted, pins.read_text(), from_apt], make)


def _download(python, processor, folder, *requirements):
    platforms = [f"--platform=manylinux{glibc}_{processor}" for glibc in ("2014", "_2_28", "_2_34")]
    options = ["--only-binary=:all:", f"--python-version={python}", *platforms, "--dest", folder]
    run(sys.executable, "-m", "pip", "download", *options, *requirements)


def _write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
