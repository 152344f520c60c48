"""Games that are followed from the spoken sentences alone."""

import json
import re
from random import Random

import pytest

from device.ui import outputs
from device.ui.table.this_turn import entry_for
from device.web.speech import sentences
from device.web.standings import standings
from farkle import Banked, Farkled, Rules, best_pick
from rig.driver import FARKLE, STRAIGHT
from rig.scenes import SCENES, stage
from tests.seeds import seeds

REAL = "Ann:real,Bo:real"


class Listener:
    """Hears what the page says, which is each sentence that was not in the message before."""

    def __init__(self, console):
        self.console, self.heard, self._last = console, [], []
        console.console.scoreboard.follow = self._hear
        self._hear(console.model)

    def _hear(self, model):
        now = list(map(str, sentences(model)))
        self.heard += [sentence for sentence in now if sentence not in self._last]
        self._last = now

    def hears(self, *script):
        """All that is new from these lines on."""
        count = len(self.heard)
        self.console.do(*script)
        return self.heard[count:]

    def latest(self, pattern):
        return next(filter(None, (re.match(pattern, sentence) for sentence in reversed(self.heard))), None)


def points(text):
    return int(text.replace(",", ""))


class BlindTable(Listener):
    """Plays for everyone, and never looks at the panel or the model."""

    def __init__(self, console, kinds, rules, rng):
        super().__init__(console)
        self.kinds, self.rules, self.rng = kinds, rules, rng

    def press(self, *buttons):
        for button in buttons:
            news = self.hears(str(button))
            assert news, f"{button} was met with silence after {self.heard[-6:]}"
        return news

    def play(self):
        while not self.latest(r"Final scores"):
            name = self.latest(r"(\w+) to play")[1]
            if self.latest(r"Piggyback\?|.* to play")[0] == "Piggyback?":
                offers = self.latest(r"(\d): Take"), self.latest(r"(\d): Start afresh")
                if "Farkle!" in self.press(self.rng.choice(offers)[1]):
                    continue
            getattr(self, self.kinds[name])()
            self.console.do("wait 0.1")

    def is_in_a_turn(self):
        return not self.latest(r".* to play|.* wins|Dice from|Throw|Picked")[0].endswith(("to play", "wins"))

    def bank_or_roll(self, pick_news):
        banks = "Bank loses" not in " ".join(pick_news) and self.rng.random() < 0.7
        if not banks or self.press("bank")[0].startswith("Need "):
            self.press("roll")

    def console_dice(self):
        if not self.is_in_a_turn():
            self.press("roll")
        while self.is_in_a_turn():
            dice = self.latest(r"Dice from the left: (.*)")[1].split(", ")
            faces = {at: int(die) for at, die in enumerate(dice, 1) if die.isdigit()}
            for face in best_pick(list(faces.values()), self.rules):
                news = self.press(button := next(at for at in faces if faces[at] == face))
                del faces[button]
            self.bank_or_roll(news)

    def real_dice(self):
        while True:
            count = int(self.latest(r".* to play|Throw (\d)")[1] or 6)
            if not (pick := best_pick(self.rng.choices(range(1, 7), k=count), self.rules)):
                self.press("roll")
                self.press(self.latest(r"Nothing scored\?.* (\d): Farkle")[1])
                return
            self.bank_or_roll(self.press(*pick))
            if not self.is_in_a_turn():
                return

    def totals(self):
        if self.rng.random() < 0.3:
            self.press("roll")
            self.press(self.latest(r"Nothing scored\?.* (\d): Farkle")[1])
        else:
            self.press(*entry_for(self.rng.randrange(300, 1000, 50)), "bank")

    def computer(self):
        news = self.hears(self.rng.choice(["wait 1", "wait 1.1; down roll; wait 0.05; up roll"]), "wait 0.1")
        if any(sentence.endswith("Farkle!") for sentence in news):
            self.console.do("wait 1")  # three sentences come before the next player's name, and take longer to say


TABLES = {
    "console dice": {"Ann": "console", "Bo": "console"},
    "real dice": {"Ann": "real", "Bo": "real"},
    "totals": {"Ann": "totals", "Bo": "totals"},
    "all kinds": {"Hal": "easy", "Sal": "steady", "Ann": "console", "Bo": "real", "Cy": "totals"},
}
WAYS = {"console": "console_dice", "real": "real_dice", "totals": "totals"}


@pytest.mark.parametrize("seed", seeds(2, 12))
@pytest.mark.parametrize("table", TABLES)
def test_a_whole_game_by_ear_tells_each_turn_once(switch_on, table, seed):
    rules, kinds = Rules(target=2000, opening=300, piggyback=seed % 2 == 1), TABLES[table]
    console = switch_on(",".join(map(":".join, kinds.items())), rules, seed=seed)
    blind = BlindTable(console, {name: WAYS.get(kind, "computer") for name, kind in kinds.items()}, rules, Random(seed))
    blind.play()

    game, told, name = console.model.game, [], None
    for sentence in blind.heard:
        if found := re.fullmatch(r"(\w+) (?:to play, on .*|banked (.*))", sentence):
            name = found[1]
            told += [(name, points(found[2]))] if found[2] else []
        elif sentence in ("Farkle!", f"{name}: Farkle!"):
            told.append((name, 0))
    ends = (event for step in console.model.history.steps for event in step.events)
    happened = [
        (game.seats[end.seat].name, getattr(end, "points", 0)) for end in ends if isinstance(end, Banked | Farkled)
    ]
    assert told == happened
    final = re.findall(r"(\w+) ([\d,]*\d)", blind.latest(r"Final scores: (.*)")[1])
    assert {name: points(total) for name, total in final} == game.scores
    assert blind.latest(r"(\w+) wins")[1] == game.seats[game.winner].name


@pytest.mark.parametrize(
    ("players", "farkle", "aside"),
    [
        (REAL, "roll; 1", "4; hold 4"),
        (REAL, "roll; 1", "hold 4; wait 5"),
        (REAL, "roll; 1", "roll; bank"),
        ("Ann:totals,Bo:totals", "roll; 1", "4; hold 4"),
        ("Ann,Bo", FARKLE, "1; bank"),
        ("Ann,Bo", FARKLE, "1; wait 7"),
        ("Ann,Bo", FARKLE, "menu; bank"),
    ],
)
def test_a_farkle_is_not_announced_again(switch_on, players, farkle, aside):
    listener = Listener(switch_on(players))
    assert "Farkle!" in listener.hears(farkle, "wait 4")
    again = listener.hears(aside)
    assert "Bo to play, on 0" in again
    assert not any(re.match(r"Farkle!|Ann (threw|farkled)", sentence) for sentence in again)


def test_coming_back_to_a_turn_says_whose_it_is_once(switch_on):
    listener = Listener(switch_on(REAL).do("1; roll; menu"))
    assert listener.hears("bank")[0] == "Ann to play, on 0"
    assert "Ann to play, on 0" not in listener.hears("1; roll; 5; roll")


def test_a_correction_is_told_and_the_old_bank_is_not(switch_on):
    news = Listener(switch_on("Ann,Bo").do(STRAIGHT)).hears("menu; >Scores; >Fix a score; >Ann; 4; roll")
    assert news[-1] == "Ann. 1500 is now 1550."
    assert "banked" not in " ".join(news)


@pytest.mark.parametrize(
    ("players", "turn", "undone"),
    [("Ann,Bo", STRAIGHT, "Ann banked 1500"), (REAL, "roll; 1", "Ann farkled"), (REAL, "1; roll", "Ann rolled on")],
)
def test_an_undo_is_told_with_whose_turn_follows(switch_on, players, turn, undone):
    listener = Listener(switch_on(players).do(turn, "menu; >Undo"))
    assert listener.hears("1")[:2] == [f"Undone: {undone}", "Ann to play, on 0"]


def test_going_back_to_the_last_game_is_told_with_whose_turn_follows(switch_on):
    console = switch_on("Ann,Bo").do(STRAIGHT, "dice 1 2 3 4 4 6; roll; menu; >End; >End the game; 6; menu; >Undo")
    assert "Bo to play, on 0" in Listener(console).hears("1")


def test_bank_loses_is_said_for_every_pick_that_loses(switch_on):
    listener = Listener(
        switch_on("Ann,Bo", Rules(target=500, three_ones=1000)).do("dice 5 5 5 2 3 4; roll; 1; 2; 3; bank")
    )
    listener.hears("dice 1 5 1 1 2 3; roll")
    warned = [[one for one in listener.hears(button) if "loses" in one] for button in "123242"]
    assert warned == [[f"{total}: Bank loses"] * (total <= 500) for total in (100, 150, 250, 200, 1000, 1050)]


def test_the_number_of_players_is_said_as_it_is_chosen(switch_on):
    listener = Listener(switch_on())
    assert [listener.hears(press) for press in ("3", "5")] == [["3 players."], ["5 players."]]
    assert listener.hears("hold 2")[-1] == "8 players."


def test_two_skipped_farkles_are_both_called(switch_on):
    listener = Listener(switch_on("Hal:easy,Sal:easy,Ann"))
    skip = "dice 2 2 3 3 4 6; wait 1.1; down roll; wait 0.05; up roll; wait 0.1"
    assert [listener.hears(skip)[0] for _ in range(2)] == ["Hal: Farkle!", "Sal: Farkle!"]


@pytest.mark.parametrize("scene", [name for name in SCENES if re.match("wifi|pairing", name)])
def test_the_scoreboard_never_tells_a_networks_name_or_a_secret(switch_on, scene):
    model = stage(switch_on, scene).model
    state, request = model.wifi.state, outputs.screen(model).asks()
    secrets = state.name, state.password, getattr(model.wifi_task, "name", ""), request and str(request.detail)
    for each in (model, model.home()):
        feed = json.dumps(standings(each), ensure_ascii=False).casefold()
        assert not any(secret.split("\n")[0].casefold() in feed for secret in secrets if secret)
