"""The case as meshes, put together as it is on the table."""

import tempfile
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np
import trimesh
from manifold3d import Manifold, Mesh

from tools.case import scad

_built = {}


def build(part, parameters):
    """Most parameters leave most parts alone, so a mesh is kept under the shape tree that it came from."""
    with tempfile.TemporaryDirectory() as folder:
        scad.export(part, Path(folder, "tree.csg"), parameters)
        tree = Path(folder, "tree.csg").read_text()
        if tree not in _built:
            scad.stl(part, Path(folder, "part.stl"), parameters)
            _built[tree] = trimesh.load_mesh(Path(folder, "part.stl"))
    return _built[tree]


def solid(mesh):
    result = Manifold(Mesh(np.float32(mesh.vertices), np.uint32(mesh.faces)))
    assert result.volume() > 0, result.status()
    return result


def turned(body, about, degrees):
    """Tilted about a line that runs from left to right through a point."""
    return body.translate(np.negative(about)).rotate((degrees, 0, 0)).translate(about)


def shape(kind, at, size, tilt=None):
    if tilt:
        return turned(shape(kind, at, size), *tilt)
    if kind == "wire":
        balls = [Manifold.sphere(size / 2, 12).translate(point) for point in at]
        return sum((Manifold.batch_hull(pair) for pair in pairwise(balls)), Manifold())
    x, y, height = size
    if kind == "rod":
        return Manifold.cylinder(height, x / 2, quality=48).translate(at)
    return Manifold.cube(size).translate((at[0] - x / 2, at[1] - y / 2, at[2]))


def shared_mm3(one, other):
    return (one ^ other).volume()


def extent(outline):
    """The centre and size of an outline."""
    low, high = np.min(outline, axis=0), np.max(outline, axis=0)
    return (low + high) / 2, high - low


class Case:
    """With no parameters it is the STL files in the repository, and otherwise a fresh build."""

    def __init__(self, parameters):
        self.layout = scad.layout(parameters)
        self.meshes = {
            part: build(part, parameters) if parameters else trimesh.load_mesh(scad.SOURCE / f"{part}.stl")
            for part in scad.STLS
        }

    def on_slope(self, body):
        return turned(body, (0, self.layout["fold"], self.layout["face"]), self.layout["tilt"])

    @cached_property
    def flat_lid(self):
        """The faceplate and the slope, as they lie on the bed."""
        return solid(self.meshes["faceplate"]) + solid(self.meshes["slope"])

    @cached_property
    def printed(self):
        base, faceplate, slope, carrier = (solid(self.meshes[part]) for part in scad.PRINTED)
        on_the_walls = 0, 0, self.layout["rim"]
        return {
            "base": base,
            "faceplate": faceplate.translate(on_the_walls),
            "slope": self.on_slope(slope.translate(on_the_walls)),
            "carrier": self.on_slope(carrier.translate(self.layout["carrier_at"])),
        }

    @cached_property
    def builds(self):
        """The bought parts of each build that the case takes."""
        return {
            build: {name: sum((shape(*piece) for piece in pieces), Manifold()) for name, pieces in contents}
            for build, contents in self.layout["builds"]
        }

    @property
    def bought(self):
        """Every case takes the jumper build."""
        return self.builds["jumpers"]

    def openings(self, part, z):
        """The centre and size of each hole in a level cut through a part, as it lies on the bed."""
        outlines = solid(self.meshes[part]).slice(z).to_polygons()
        return [extent(outline) for outline in outlines if _area(outline) < 0]


def _area(outline):
    x, y = np.transpose(outline)
    return (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2
