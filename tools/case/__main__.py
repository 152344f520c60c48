"""Builds the reference case in docs/case or, given parameters, another in dist/case."""

import argparse
import re
import shutil
import sys
from contextlib import suppress

from tools.case import scad, templates

PARAMETERS = re.findall(r"^(\w+) = ", (scad.SOURCE / "case.scad").read_text().split("[Hidden]")[0], re.M)[1:]


def parameter(text):
    name, _equals, value = text.partition("=")
    if name not in PARAMETERS or not value:
        raise argparse.ArgumentTypeError(f"{text} is not NAME=VALUE, with a name from: {', '.join(PARAMETERS)}")
    if name == "pi":
        return name, value
    with suppress(ValueError):
        return name, float(value)
    raise argparse.ArgumentTypeError(f"{name} must be a number such as 2.42, not {value}")


def build(folder, parameters):
    layout = scad.layout(parameters)
    for name, paper in templates.PAPERS.items():
        if not templates.fits_on(paper, layout):
            raise scad.CaseError("A lid of {:g} x {:g} mm does not fit on ".format(*layout["lid"]) + name)
    folder.mkdir(parents=True, exist_ok=True)
    for part in scad.STLS:
        scad.stl(part, folder / f"{part}.stl", parameters)
    cuts, marks = scad.outlines("cuts", parameters), scad.outlines("marks", parameters)
    (folder / "faceplate.svg").write_text(templates.laser_svg(layout, cuts, marks))
    for name, paper in templates.PAPERS.items():
        templates.write_pdf(folder / f"template-{name}.pdf", paper, layout, cuts, marks)
    return layout


def main():
    parser = argparse.ArgumentParser(prog="make case", usage='make case [ARGS="NAME=VALUE ..."]', description=__doc__)
    parser.add_argument("parameters", nargs="*", type=parameter, metavar="NAME=VALUE", help=", ".join(PARAMETERS))
    parameters = dict(parser.parse_args().parameters)
    if not shutil.which("openscad"):
        sys.exit("This needs OpenSCAD. On Debian or Ubuntu: sudo apt install openscad fonts-liberation")
    folder = scad.SOURCE.parents[1] / "dist/case" if parameters else scad.SOURCE
    try:
        layout = build(folder, parameters)
        if not parameters:
            (folder / "SHA256SUMS").write_text(scad.checksums())
    except scad.CaseError as error:
        sys.exit(str(error))
    builds = " or ".join(dict(layout["builds"]))
    print("A case of {:.0f} x {:.0f} x {:.0f} mm,".format(*layout["size"]), f"for {builds}, is in {folder}")


if __name__ == "__main__":
    main()
