import os
import shutil
import sys
from contextlib import ExitStack
from importlib.util import find_spec

import pytest

from rig.driver import Driver
from rig.pretend_pi import PretendPi
from rig.programs import FARKLE
from tests.pretend_pi.steps import PICKING


@pytest.fixture
def boot(needs, tmp_path):
    """Starts a console on a saved game, just after the throw of the golden pictures."""
    needs(sys.platform == "linux" and shutil.which("cc"), "Linux and a C compiler")
    needs(find_spec("lgpio"), "lgpio, which has wheels up to Python 3.12")
    with Driver(tmp_path, "Zoë,Gran") as console:
        console.do(PICKING)
    with ExitStack() as stack:

        def start(pi=None, config="", command=(FARKLE, "run"), environment=None, **board):
            pi = pi or stack.enter_context(PretendPi(**board))
            (tmp_path / "config.toml").write_text(config)
            # Relative, because importing lgpio changes the working directory.
            paths = {"--state": tmp_path, "--config": tmp_path / "config.toml"}
            relative = [f"{option}={os.path.relpath(path, pi.root / 'cwd')}" for option, path in paths.items()]
            pi.start(*command, *relative, **environment or {})
            return pi

        start.board = lambda **board: stack.enter_context(PretendPi(**board))
        yield start
