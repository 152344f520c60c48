"""Writes the fixture of today's format. Once that format is released, its fixture is never written again.

Usage: python -m tests.saves.make_fixture
"""

import shutil
import tempfile
from pathlib import Path

from device.saves.schema import FORMAT
from farkle import Rules
from rig.driver import FARKLE, STRAIGHT, TRIPLES, Driver
from tests.saves.folders import FIXTURES, farkle

RULES = Rules(target=2500, final_round=False)
PAST, NAMES, BACK = "menu; >Scores; >Past games", "menu; >Players; >Saved names", "menu; bank"


def play(state):
    """A struck game with a deleted name, a game on paper, a team's win, and a game whose target has been changed."""
    with Driver(state, "Di,Pip", RULES) as console:
        console.do(TRIPLES, PAST, ">Evening 1; >Di won; >Strike out; 6", NAMES, ">Pip; >Delete records; 6")
    with Driver(state, "Ann,Bo,Cy,Di", RULES, teams=2) as console:
        console.do("menu; >Scores; >Continue evening", PAST, ">Enter a game; >Ann; 5; roll; >Bo; 6; roll; >Done", BACK)
        console.do(STRAIGHT, FARKLE, STRAIGHT)
    with Driver(state, "Ann,Bo,Cy,Di", RULES, teams=2) as console:
        console.do(STRAIGHT, FARKLE, "menu; >Rules; >Target; 6; roll")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        play(Path(folder))
        shutil.copy(Path(folder, "farkle.db"), FIXTURES / f"format-{FORMAT}.db")
        farkle("export", "--state", folder, "--output", FIXTURES / f"format-{FORMAT}.json")
