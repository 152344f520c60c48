"""Running OpenSCAD on the case."""

import hashlib
import json
import re
import subprocess
import tempfile
from pathlib import Path

SOURCE = Path(__file__).parents[2] / "docs/case"
PRINTED = ("base", "faceplate", "slope", "carrier")
"""The parts of the finished case."""
STLS = (*PRINTED, "test_piece")
BUILT = (*(f"{part}.stl" for part in STLS), "faceplate.svg", "template-a4.pdf", "template-letter.pdf")


class CaseError(Exception):
    """OpenSCAD's own reason for making nothing."""


def export(part, path, parameters, *options, wrapper=()):
    """Writes one part, in the format that the path's suffix names."""
    definitions = [f"-D{name}={json.dumps(value)}" for name, value in (parameters | {"part": part}).items()]
    command = [*wrapper, "openscad", *definitions, *options, "-o", str(path), str(SOURCE / "case.scad")]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    # OpenSCAD can exit with 0 after an error, and writes its messages into an .echo file in place of the terminal.
    messages = result.stderr + (path.read_text() if path.suffix == ".echo" and path.exists() else "")
    if problem := re.search(r"^(?:ERROR|WARNING): (?:Assertion .*? failed: \"(.*)\" in file.*|(.*))", messages, re.M):
        raise CaseError(problem[1] or problem[2])
    if result.returncode:
        raise CaseError(result.stderr.strip())


def _text(part, suffix, parameters):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, part + suffix)
        export(part, path, parameters)
        return path.read_text()


def layout(parameters):
    """Sizes and places, as contents.scad lists them."""
    return dict(json.loads(_text("layout", ".echo", parameters).removeprefix("ECHO: ")))


def outlines(part, parameters):
    """A flat part's closed outlines, as lists of (x, y). One that lies inside another is a hole in it."""
    path = re.search(r'<path d="(.*?)"', _text(part, ".svg", parameters), re.S)[1]
    return [
        [(float(x), -float(y)) for x, y in re.findall(r"([-\d.e]+),([-\d.e]+)", outline)]
        for outline in path.split("z")[:-1]
    ]


def stl(part, path, parameters):
    export(part, path, parameters, "--export-format=binstl")


def checksums(folder=SOURCE):
    """The sources and what was built from them, as sha256sum lists files. A change to either makes the record stale."""
    paths = [*sorted(folder.glob("*.scad")), *(folder / name for name in BUILT)]
    return "".join(f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n" for path in paths)
