"""Hooks and fixtures for `make test-pi`. As a conftest.py, they would act on `make test` too."""

import pytest

pytest.register_assert_rewrite("rig.programs", "tests.virtual_pi.guest", "tests.virtual_pi.steps")

from tests.virtual_pi import build  # noqa: E402
from tests.virtual_pi.cards import REFERENCE_PINS, installed_from_the_card, switched_on  # noqa: E402
from tests.virtual_pi.debian import BOOKWORM, TRIXIE  # noqa: E402
from tests.virtual_pi.steps import CONFIG, STATE  # noqa: E402


def pytest_configure():
    if lacking := build.missing():
        raise pytest.UsageError(f"the virtual Pi needs {lacking}")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The checks that share a card go to one worker."""
    for item in items:
        card = "installed" if "installed" in item.fixturenames else item.path.stem
        item.add_marker(pytest.mark.xdist_group(f"{card}-{item.callspec.params['debian']}"))


def pytest_terminal_summary(terminalreporter):
    if figures := [pair for report in terminalreporter.getreports("passed") for pair in report.user_properties]:
        terminalreporter.section("from the kernel's start")
        for name, figure in figures:
            terminalreporter.line(f"{name:<32} {figure}")


@pytest.fixture(scope="session", params=[BOOKWORM, TRIXIE], ids=str)
def debian(request):
    return request.param


@pytest.fixture(scope="session")
def source(tmp_path_factory):
    """The working tree as the run found it, so that editing can go on meanwhile."""
    return build.working_tree(tmp_path_factory.mktemp("source") / "farkle")  # only root may read pytest's own folders


@pytest.fixture(scope="session")
def installed(debian, source, tmp_path_factory):
    return installed_from_the_card(debian, source, tmp_path_factory.mktemp(f"install-{debian}"))


@pytest.fixture(scope="module")
def pi(request, debian, installed, source, tmp_path_factory):
    """Each file of checks starts from a copy of the installed card. It asks for a network with `NETWORKED`."""
    folder = tmp_path_factory.mktemp(f"{request.path.stem}-{debian}")
    networked = getattr(request.module, "NETWORKED", False)
    with switched_on(debian, installed.card, source, folder, REFERENCE_PINS, networked) as pi:
        yield pi


@pytest.fixture
def set_aside(pi):
    """Restarts the console with no games, after a change, until the check ends."""

    def restart(change):
        pi.run(f"systemctl stop farkle; cp {CONFIG} /srv/config; mv {STATE} /srv/state; {change}")
        pi.run("systemctl start farkle")

    yield restart
    pi.run(f"systemctl stop farkle; rm -r {STATE}; mv /srv/state {STATE}; cp /srv/config {CONFIG}")
    pi.run("systemctl start farkle")
