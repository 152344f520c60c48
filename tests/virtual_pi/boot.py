"""A card's FAT boot partition, as the builder's computer and the Pi's firmware see it."""

import re
import shutil
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from rig.programs import run

_FILES = {
    "config.txt": "#dtparam=i2c_arm=on\n#dtparam=spi=on\nauto_initramfs=1\n[all]\n",
    "cmdline.txt": "rootfstype=ext4 fsck.repair=yes rootwait\n",
    "kernel8.img": "",
}


def make(image):
    run("mkfs.vfat", "-C", "-F", "32", "-n", "bootfs", image, 512 * 1024)
    with mounted(image) as folder:
        for name, text in _FILES.items():
            (folder / name).write_text(text)


def read(image, name):
    return run("mtype", "-i", image, f"::{name}").stdout


def names(image):
    return {line.strip(":/") for line in run("mdir", "-b", "-a", "-i", image, "::", check=False).stdout.splitlines()}


@contextmanager
def mounted(image):
    """A folder with its files, which go back afterwards. Nothing is really mounted on this machine."""
    with TemporaryDirectory() as scratch:
        (folder := Path(scratch, "bootfs")).mkdir()
        if before := [f"::{name}" for name in names(image)]:
            run("mcopy", "-s", "-i", image, *before, folder)
        yield folder
        if before:
            run("mdeltree", "-i", image, *before)
        run("mcopy", "-s", "-i", image, *folder.iterdir(), "::")
        shutil.rmtree(folder)


def kernel_options(image):
    """Those of cmdline.txt, and for init.sh, the buses of config.txt. The last setting of a bus counts."""
    settings = dict(re.findall(r"^dtparam=(i2c_arm|spi)=(on|off)$", read(image, "config.txt"), re.M))
    return [f"{bus}={settings.get(bus, 'off')}" for bus in ("i2c_arm", "spi")] + read(image, "cmdline.txt").split()
