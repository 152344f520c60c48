from dataclasses import replace

import pytest

from device.graphics.picture import strings
from device.ui import outputs
from device.web.standings import standings
from farkle import History, Join, Player, Rules, SetPresence
from farkle.seat import Presence


def presses(console):
    """The next few of a plain player, who keeps the first legal pick and banks it."""
    game, screen = console.model.game, console.report()["screen"]
    if game.seat.player.kind.is_computer or screen == "throwing" or game.is_over:
        return []
    if game.seat.player.kind == "real":
        return ["5", "bank"] if game.turns_played % 2 else ["roll", "1"]
    if not game.turn.throw:
        return ["roll"]
    return [*(str(position + 1) for position in game.turn.positions(game.picks[0][0])), "bank"]


@pytest.mark.parametrize(
    "rules",
    [
        Rules(target=500, opening=0, three_farkles=500),
        Rules(dice=5, rounds=3, opening=0, ties="play_off"),
        Rules(target=500, opening=0, exact_finish=True),
    ],
    ids=["target", "rounds", "exact"],
)
def test_the_scoreboard_and_the_panel_agree_at_every_moment_of_a_game(switch_on, rules):
    console, seen = switch_on("Ann,Bo:real,Hal:easy", rules).do("dice 2 2 3 3 4 6"), set()

    def watch(*seconds):
        for wait in seconds:
            page, screen = standings(console.do(f"wait {wait}").model), console.report()["screen"]
            seen.add(screen)
            if not console.model.screens:
                assert any(die["tumbling"] for die in page["dice"]) == (screen == "throwing")
                assert bool(page["farkle"]) == (screen == "farkle")
                assert bool(page["winner"]) == (screen == "winner")
                behind_any_headline = outputs.picture(replace(console.model, cues=()))
                assert page["words"]["who"] in " ".join(strings(behind_any_headline))

    while "winner" not in seen:
        assert console.now_ms < 600_000
        for button in presses(console):
            console.do(f"down {button}; wait 0.05; up {button}")
            watch(0.1, 0.5)
        watch(0.4, 0.4, 0.4)
    assert seen >= {"throwing", "turn", "computer", "farkle", "handoff"}


def test_someone_who_comes_back_shares_no_colour(switch_on):
    console = switch_on("Ann,Bo,Cy,Di")

    def colours(*actions):
        history = History.replay(console.model.history.start, actions)
        return {row["name"]: row["seat"] for row in standings(replace(console.model, history=history))["players"]}

    gone = SetPresence(1, Presence.LEFT), SetPresence(2, Presence.LEFT)
    assert colours(*gone, Join(Player("Cy"))) == {"Ann": 0, "Cy": 2, "Di": 3}
    assert colours(*gone, Join(Player("Ed")), Join(Player("Bo"))) == {"Ann": 0, "Ed": 1, "Bo": 2, "Di": 3}
