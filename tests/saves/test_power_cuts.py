"""SIGKILL just before a seeded one of a command's changes to the disk. With --long, at over 2,000 points."""

import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from itertools import chain, count, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest

from device.saves.store import SaveStore
from device.state.buttons import BUTTON_NAMES
from device.state.messages import Saved
from device.state.settings import Settings
from rig.driver import Driver
from rig.programs import ROOT
from tests.flows.test_mashing import sensible_press
from tests.saves.folders import FIXTURES, exported, files_in, fill, lay_out, standings

OLD_FOLDER = FIXTURES / "format-1-with-log"
LINEUPS = "Ann,Gran:real", "Hal:easy,Ann", "Gran:totals,Hal:steady,Sal:casual"
SKIP = ["wait 1.2", "down roll", "wait 0.05", "up roll", "wait 0.03"]


@pytest.fixture(scope="module")
def cutter(tmp_path_factory, needs):
    needs(sys.platform == "linux" and shutil.which("cc"), "Linux and a C compiler")
    scratch = tmp_path_factory.mktemp("fuse")
    subprocess.run(
        ["cc", "-shared", "-fPIC", "-o", scratch / "fuse.so", Path(__file__).with_name("fuse.c")], check=True
    )
    names = ("TMPDIR", "XDG_CONFIG_HOME", "XDG_CONFIG_DIRS")
    environment = os.environ | dict.fromkeys(names, str(scratch))
    environment |= {"LD_PRELOAD": str(scratch / "fuse.so"), "PYTHONDONTWRITEBYTECODE": "1"}
    command, pipe = [sys.executable, "-m", "tests.saves.cutter"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment, cwd=ROOT) as process:

        def run(fuse, words):
            print(json.dumps([fuse, list(map(str, words))]), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield run


@pytest.fixture
def long(request):
    return request.config.getoption("--long")


@pytest.fixture
def cuts(cutter, state, long):
    """Lays out a folder afresh for each cut, and gives what the command had printed. `last` aims near its end."""

    def each(folder, *words, last=0):
        def run(fuse):
            shutil.rmtree(state, ignore_errors=True)
            shutil.copytree(folder, state)
            return cutter(fuse, [*words, "--state", state])

        status, printed = run(0)
        points = range(1, int(printed[-1]) + 1)
        assert (status, len(points) > 3) == (0, True)
        chosen = points[-last::8] if last and not long else Random(1).sample(points, len(points) if long else 3)
        print(f"{len(chosen)} of {len(points)} points")
        for fuse in chosen:
            status, printed = run(fuse)
            assert status == -signal.SIGKILL
            yield printed

    return each


class Restart(NamedTuple):
    saved: Saved
    games: list


def restarted(state):
    """What a console finds. It has nothing to complain of, and leaves what the commands saw before it."""
    games = exported(state)
    with closing(SaveStore(state, Settings())) as store:
        saved, report = store.load(), store.flush()
    assert (report.saving, report.trouble, exported(state)) == (True, None, games)
    return Restart(saved, games)


def test_in_play_nothing_that_was_shown_is_lost(cuts, state, tmp_path, long):
    points = chain.from_iterable(cut_games(cuts, tmp_path / str(seed), seed) for seed in count())
    for allowed in islice(points, 1800 if long else 3 * len(LINEUPS)):
        game = restarted(state).saved.game
        assert (game and game.history) in allowed


def cut_games(cuts, scratch, seed):
    """For each cut of a short script, the game as it was last shown, and each step from there to the next showing."""
    rng, lines, players = Random(seed), [], LINEUPS[seed % len(LINEUPS)]
    with Driver(scratch / "reference", players, seed=seed) as console:
        histories = [None, console.model.history]
        while len(lines) < 16:
            for line in next_lines(console, rng):
                lines.append(line)
                histories.append(console.do(line).model.history)
    (script := scratch / "script").write_text("\n".join(lines))
    (empty := scratch / "empty").mkdir()
    for printed in cuts(empty, "script", script, "--seed", seed, "--players", players):
        shown, *coming = histories[len(printed) :][:2]
        yield [shown, *coming, *(between(shown, *coming) if shown and coming else ())]


def next_lines(console, rng):
    """Roll's edges, unlike the line `roll`, come back while a computer is still playing."""
    if console.model.playing and console.model.game.seat.player.kind.is_computer and not console.model.screens:
        return SKIP if rng.random() < 0.7 else ["wait 4"]
    return [BUTTON_NAMES[sensible_press(console, rng)]]


def between(earlier, later):
    """A computer makes several moves within one line, and each is saved."""
    return [replace(later, steps=later.steps[:count]) for count in range(len(earlier.steps), len(later.steps))]


@pytest.mark.parametrize("target", [500, 10_000], ids=["a win", "a Bank"])
def test_what_a_skip_has_shown_is_saved(cuts, state, tmp_path, target):
    (script := tmp_path / "script").write_text("\n".join(["dice 6 6 6 6 6 2", *SKIP, "wait 1"]))
    (rules := tmp_path / "rules.toml").write_text(f"[rules]\ntarget = {target}\nfinal_round = false")
    (empty := tmp_path / "empty").mkdir()
    outcomes = set()
    for printed in cuts(empty, "script", script, "--rules", rules, "--players", "Hal:easy,Ann", last=64):
        was_shown = any(json.loads(line)["scores"]["Hal"] for line in printed[len(SKIP) :])
        outcomes.add((was_shown, bool((game := restarted(state).saved.game) and game.history.game.scores["Hal"])))
    assert (False, False) in outcomes
    assert (True, False) not in outcomes


@pytest.mark.parametrize("old", ["format-1-with-log", "format-1", "format-2"])
def test_in_the_migration(cuts, state, tmp_path, old):
    games = lay_out(old, folder := tmp_path / "old")
    lay_out(old, uncut := tmp_path / "uncut")
    expected = restarted(uncut).saved
    for _ in cuts(folder, "script", os.devnull):
        saved, found = restarted(state)
        assert found == games
        assert saved == expected
        assert standings(state) == standings(uncut)


def test_in_a_repair(cuts, state, tmp_path):
    path = fill(tmp_path / "damaged", 3)
    games = exported(path.parent)
    path.write_bytes(bytes(4096) + path.read_bytes()[4096:])
    for _ in cuts(path.parent, "script", os.devnull):
        with closing(SaveStore(state, Settings())) as store:
            store.load()
        assert (exported(state), path.read_bytes() in files_in(state).values()) == (games, True)


@pytest.mark.parametrize("saves", ["format 3", "format 1"])
def test_in_a_backup(cuts, state, tmp_path, saves):
    folder = fill(tmp_path / "saves", 3).parent if saves == "format 3" else OLD_FOLDER
    backup = fill(tmp_path / "backup", 1)
    earlier, games = backup.read_bytes(), exported(folder)
    for _ in cuts(folder, "backup", backup):
        assert backup.read_bytes() == earlier or exported(backup.parent) == games
        assert files_in(state) == files_in(folder)
        backup.write_bytes(earlier)


@pytest.mark.parametrize("saves", ["format 3", "format 1"])
def test_in_a_restore(cuts, state, tmp_path, saves):
    folder = fill(tmp_path / "saves", 3).parent if saves == "format 3" else OLD_FOLDER
    backup = fill(tmp_path / "backup", 1)
    for _ in cuts(folder, "restore", backup):
        if (games := restarted(state).games) != exported(folder):
            assert games == exported(backup.parent)
            for name in files_in(folder).keys() - {"farkle.db-shm"}:
                assert files_in(state)[name.replace(".db", ".db.replaced-1")] == files_in(folder)[name]
