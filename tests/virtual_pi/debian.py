"""Trees of Debian for ARM, kept in a cache outside the checkout."""

import fcntl
import hashlib
import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from platformdirs import user_cache_path

from rig.programs import run

CACHE = Path(os.environ.get("FARKLE_PI_CACHE") or user_cache_path("farkle") / "virtual-pi").absolute()
BINFMT = [Path(f"/usr/lib/binfmt.d/qemu-{processor}.conf") for processor in ("aarch64", "arm")]
_REGISTER = " && ".join(
    ["mount -t binfmt_misc none /proc/sys/fs/binfmt_misc"]
    + [f"cat {rule} >/proc/sys/fs/binfmt_misc/register" for rule in BINFMT if rule.exists()]
)


class Debian(NamedTuple):
    suite: str
    python: str
    arch: str = "arm64"

    @property
    def processor(self):
        """That of a Zero 2 W, or of a Pi 2."""
        return "cortex-a53" if self.arch == "arm64" else "cortex-a7"

    def __str__(self):
        return self.suite if self.arch == "arm64" else self.arch


BOOKWORM, TRIXIE, ARMHF = Debian("bookworm", "3.11"), Debian("trixie", "3.13"), Debian("bookworm", "3.11", "armhf")


def cached(name, inputs, make):
    """A folder that `make` fills. It is made again when `inputs` change, or if making it was interrupted."""
    folder = CACHE / f"{name}-{hashlib.sha256(repr(inputs).encode()).hexdigest()[:12]}"
    CACHE.mkdir(parents=True, exist_ok=True)
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # machines run side by side
        if not (done := folder.with_suffix(".done")).exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            make(folder)
            done.touch()
    return folder


def run_with_arm(debian, *command):
    """Runs a command that starts ARM programs. That is several times quicker here than in the virtual Pi."""
    command = ["env", f"QEMU_CPU={debian.processor}", *command]  # the default has pointer authentication, which is slow
    if os.uname().machine == "aarch64" or Path("/proc/sys/fs/binfmt_misc/qemu-aarch64").exists():
        subprocess.run(command, check=True)
        return
    # Since Linux 6.7, a user namespace can have interpreters of its own, which leaves the machine as it was.
    inside = ["unshare", "--mount", "--pid", "--fork", "--mount-proc", "sh", "-c", f'{_REGISTER} && "$@"', "-"]
    waiting = ["unshare", "--user", "sh", "-c", 'echo; read -r mapped; exec "$@" >&2', "-"]
    with subprocess.Popen([*waiting, *inside, *command], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        child.stdout.readline()
        for ids in ("uid_map", "gid_map"):
            Path(f"/proc/{child.pid}/{ids}").write_text("0 0 65536")
        child.communicate(b"\n")
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, command)


def tree(name, debian, variant, packages, finish=lambda folder: None):
    """The variant "extract" only unpacks its packages, and "minbase" is a system."""
    options = ["--mode=root", f"--arch={debian.arch}", "--skip=check/qemu", f"--variant={variant}"]
    options += [f"--include={','.join(packages)}", "--dpkgopt=path-exclude=/usr/share/doc/*"]

    def make(folder):
        run_with_arm(debian, "mmdebstrap", *options, debian.suite, folder)
        finish(folder)

    return cached(f"{debian}-{name}", options, make)


def download(debian, packages, folder):
    """Makes a folder into a repository for apt, of these packages and all that they depend on."""
    with TemporaryDirectory() as scratch:
        keep = f'--extract-hook=cp "$1"/var/cache/apt/archives/*.deb "{folder}"'
        options = [f"--arch={debian.arch}", "--variant=extract", "--skip=check/qemu", f"--include={','.join(packages)}"]
        run("mmdebstrap", *options, keep, debian.suite, Path(scratch, "root"))
    (folder / "Packages").write_text(run("dpkg-scanpackages", ".", cwd=folder).stdout)
