"""What the tests of the console, in tests/, and the tests of the tools, in tools/tests/, have in common."""

import os
from contextlib import ExitStack

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("rig.driver", "rig.programs")

from rig.driver import Driver  # noqa: E402
from rig.owner import OwnedDriver  # noqa: E402
from rig.programs import free_port  # noqa: E402

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--update-goldens", action="store_true", help="rewrite the pictures in tests/golden")
    parser.addoption("--long", action="store_true", help="soak 100,000 presses, and cut the power at 2,000 points")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test reads or writes the settings and games of whoever runs it."""
    for name in ("XDG_CONFIG_HOME", "XDG_CONFIG_DIRS", "XDG_DATA_HOME", "XDG_DATA_DIRS"):
        monkeypatch.setenv(name, str(tmp_path / name.lower()))
    monkeypatch.setattr("device.system.health.MOUNTS", tmp_path / "mounts")  # this machine's /tmp may be in memory


@pytest.fixture
def state(tmp_path):
    """The folder of saved games that the consoles below use."""
    return tmp_path / "state"


@pytest.fixture
def switch_on(tmp_path):
    """Switches a console on. Calling it again restarts it on the same saved games."""
    with ExitStack() as running:

        def start(players=None, rules=None, **options):
            running.close()
            return running.enter_context(Driver(tmp_path / "state", players, rules, **options))

        yield start


@pytest.fixture(scope="session")
def needs():
    """Skips for want of a system package, except in CI, which must run everything."""

    def require(found, what):
        if not found:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
        return found

    return require


@pytest.fixture
def owned(tmp_path):
    """As `switch_on`, for a console that phones can reach. It keeps its port."""
    port = free_port()
    with ExitStack() as running:

        def start(players=None, rules=None, **options):
            running.close()
            return running.enter_context(OwnedDriver(tmp_path / "state", players, rules, port, **options))

        yield start
