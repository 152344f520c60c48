import os
from queue import SimpleQueue
from random import Random

import pytest

from device.state.messages import LookBack
from device.thinking import solver_process
from device.thinking.thinker import BackgroundThinker
from device.thinking.win_tables import WinTables
from farkle import PRESETS, Bank, History, Roll, Rules, new_game
from farkle.advice import Plan, Situation, Standing
from farkle.strategy import Advisor
from farkle.strategy.duel import duel_rules
from farkle_tables import FOLDER
from rig.programs import eventually


@pytest.mark.parametrize("name", PRESETS)
def test_shipped_tables_are_not_stale(name, tmp_path):
    """Each entry must equal the turn recomputed from the table, which holds only for the solution."""
    rules, rng = duel_rules(PRESETS[name]), Random(1)
    table = WinTables(tmp_path).find(rules)
    pairs = [
        (0, 0),
        (len(table) - 1,) * 2,
        *((rng.randrange(len(table)), rng.randrange(len(table))) for _ in range(60)),
    ]
    standings = [[Standing(50 * score, score > 0) for score in pair] for pair in pairs]
    outlooks = Advisor(lambda _: table).best_chances([Situation(rules, me, (rival,)) for me, rival in standings])
    recomputed = [outlook.roll(6, 0) for outlook in outlooks]
    assert recomputed == pytest.approx([table[pair] for pair in pairs], abs=1e-5), "run: python -m tools.build_tables"
    assert (FOLDER / f"{name}.npz").stat().st_size <= 200_000


def test_published_win_chances(tmp_path):
    simple, classic = (WinTables(tmp_path).find(PRESETS[name]) for name in ("simple", "classic"))
    assert [simple[0, 0], simple[0, 4], classic[0, 0]] == pytest.approx([0.536953, 0.504002, 0.528851], abs=1e-6)


def test_house_rules_play_for_points_until_solved_in_the_background(tmp_path):
    def measures(count):
        answers = SimpleQueue()
        thinker = BackgroundThinker(tmp_path, answers.put)
        thinker.ask(Plan(Situation.of(new_game("AB", Rules(target=1000))), to_win=True))
        return [answers.get(timeout=60).result.measure for _ in range(count)]

    assert measures(2) == ["points", "win"]
    assert measures(1) == ["win"]
    (cached,) = (tmp_path / "tables").iterdir()
    damaged = bytearray(cached.read_bytes())
    damaged[len(damaged) // 2] ^= 1
    cached.write_bytes(damaged)
    assert measures(2) == ["points", "win"]


def reckless_game():
    actions = [Roll((6, 6, 6, 6, 6, 2)), Roll((3,), keep=(0, 1, 2, 3, 4)), Roll((4, 4, 4, 4, 2, 3)), Bank((0, 1, 2, 3))]
    return History.replay(new_game("AB", Rules(target=1000, final_round=False)), actions)


def mistakes_from(answers):
    """The luck comes first, without them."""
    while (mistakes := answers.get(timeout=60).result.mistakes) is None:
        pass
    return mistakes


def test_a_review_waits_for_its_table_and_so_never_changes(tmp_path):
    answers = SimpleQueue()
    thinker = BackgroundThinker(tmp_path, answers.put)
    looks = []
    for _ in range(2):
        thinker.ask(LookBack(reckless_game(), at_decisions=True))
        looks.append(mistakes_from(answers))
    assert looks[0] == looks[1]
    assert (looks[0][0].measure, looks[0][0].exact) == ("win", True)


def test_a_review_comes_even_if_the_solver_fails(tmp_path, mocker):
    mocker.patch("sys.executable", "false")
    answers = SimpleQueue()
    BackgroundThinker(tmp_path, answers.put).ask(LookBack(reckless_game(), at_decisions=True))
    assert mistakes_from(answers)[0].measure == "points"


def test_the_solvers_process_has_the_lowest_priority():
    with solver_process.start(Rules(target=20_000)) as process:
        try:
            assert eventually(lambda: os.getpriority(os.PRIO_PROCESS, process.pid) == 19)
        finally:
            process.kill()
