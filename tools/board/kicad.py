"""Running KiCad on the board."""

import hashlib
import os
import subprocess
import tempfile
import zipfile
from pathlib import Path

from PIL import Image

from tools.board import design, header, placement
from tools.board.design import PCB, SOURCE

SCHEMATIC, PROJECT = PCB.with_suffix(".kicad_sch"), PCB.with_suffix(".kicad_pro")
TEMPLATES = Path(os.environ.get("KICAD9_TEMPLATE_DIR", "/usr/share/kicad/template"))
PI_TEMPLATE = TEMPLATES / "RaspberryPi-uHAT/RaspberryPi-uHAT.kicad_pcb"
LAYERS = "F.Cu,B.Cu,F.Mask,B.Mask,F.SilkS,B.SilkS,Edge.Cuts"
BUILT = ("gerbers.zip", "parts.csv", "placement.csv", "schematic.pdf", "top.png", "bottom.png")


class BoardError(Exception):
    """Why the board must not be ordered."""


def _cli(command, output, source):
    # With no 3D models the pictures show the bare board, as it comes in the post.
    environment = os.environ | {"KICAD9_3DMODEL_DIR": os.devnull}
    arguments = ["kicad-cli", *command.split(), "--output", output, source]
    result = subprocess.run(arguments, capture_output=True, text=True, check=False, env=environment)
    if result.returncode:
        report = output.read_text() if output.suffix == ".rpt" and output.exists() else ""
        raise BoardError(report or result.stdout + result.stderr)


def check():
    """A warning or an excluded violation stops the build, as an error does."""
    strict = "--severity-all --exit-code-violations"
    with tempfile.TemporaryDirectory() as folder:
        _cli(f"sch erc {strict}", Path(folder, "erc.rpt"), SCHEMATIC)
        _cli(f"pcb drc --schematic-parity {strict}", Path(folder, "drc.rpt"), PCB)
    if header.placement(design.read()) != header.placement(design.read(PI_TEMPLATE)):
        raise BoardError(f"The 40-pin socket's side, place or pin 1 differs from {PI_TEMPLATE}")


def export():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _cli(f"pcb export gerbers --layers {LAYERS} --subtract-soldermask --use-drill-file-origin", folder, PCB)
        _cli("pcb export drill --excellon-separate-th --drill-origin plot", folder, PCB)
        with zipfile.ZipFile(SOURCE / "gerbers.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for path in sorted(folder.iterdir()):
                archive.write(path, path.name)
    # A board house takes no ranges such as D1-D8, and finds its columns by these labels.
    columns = "--fields ${QUANTITY},Order,Manufacturer,MPN,Reference,Footprint"
    labels = "--labels Quantity,Comment,Manufacturer,MPN,Designator,Footprint"
    _cli(f"sch export bom {columns} {labels} --group-by MPN --ref-range-delimiter=", SOURCE / "parts.csv", SCHEMATIC)
    (SOURCE / "placement.csv").write_text(placement.as_csv(design.read()))
    _cli("sch export pdf --no-background-color", SOURCE / "schematic.pdf", SCHEMATIC)
    for side in ("top", "bottom"):
        path = SOURCE / f"{side}.png"
        _cli(f"pcb render --side {side} --width 1300 --height 800 --zoom 1.6", path, PCB)
        picture = Image.open(path)
        picture.crop(picture.getchannel("A").getbbox()).quantize(64).save(path, optimize=True)


def checksums(folder=SOURCE):
    """The sources and what was built from them, as sha256sum lists files. A change to either makes the record stale."""
    names = (PROJECT.name, SCHEMATIC.name, PCB.name, *BUILT)
    return "".join(f"{hashlib.sha256((folder / name).read_bytes()).hexdigest()}  {name}\n" for name in names)
