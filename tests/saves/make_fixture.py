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
SETUP, BACK = "menu; >Setup", "menu; bank"


def play(state):
    with Driver(state, "Gran,Zoë,Pip,Cy,Zoe", RULES) as console:
        console.do(STRAIGHT, "menu; >Players; >Gran; >Score; 4; roll", FARKLE, FARKLE, FARKLE, TRIPLES)
        console.do(SETUP, ">Correct a name; >Zoe; >Same person as; >Zoë; 6")
        console.do(SETUP, ">Forget a name; >Pip; >Delete records; 1", SETUP, ">Forget a name; >Cy; 6")
        console.do(SETUP, ">Sound", BACK, "1; 6; >New season; 6; 1; 6; >New evening; roll", STRAIGHT)
        console.do("menu; >Players; >Gran; >Rename; >Spell a name; spell Nan; roll; >Hints", BACK)
        console.do("menu; >Players; >Join; >Computer; >Casual")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        play(Path(folder))
        shutil.copy(Path(folder, "farkle.db"), FIXTURES / f"format-{FORMAT}.db")
        farkle("export", "--state", folder, "--output", FIXTURES / f"format-{FORMAT}.json")
