"""Every screen, as the presses that reach it. The goldens and the manual's pictures are made from these."""

from concurrent.futures import Future
from copy import copy
from dataclasses import fields, is_dataclass, replace

from device.graphics.qr import qr_code
from device.runtime.console import PHONES_NOT_SAVED
from device.saves import store
from device.state.messages import (
    Checkup,
    DiskReport,
    JoinWifi,
    LookAtWifi,
    NotChanged,
    PowerOffFailed,
    Remote,
    ScoreboardReport,
    SetHotspot,
)
from device.state.pairing import Phone
from device.state.wifi_state import Mode, WifiState
from device.system.wifi_worker import report_of
from device.ui import outputs
from device.ui.pacing import Pacing
from device.ui.screens import phones, wifi
from device.ui.screens.menu import Paged
from farkle import PRESETS, Rules
from farkle.words import Message, _
from rig.driver import FARKLE, STRAIGHT, TRIPLES

SHORT = Rules(target=1500)
HUGE = Rules(target=100_000, straight=99_950, three_farkles=100_000, two_triples=100_000, piggyback=True)
TWELVE = ",".join(f"Maximilian{letter * 2}" for letter in "abcdefghijkl")
LONGEST = {"Zoë": "Wilhelmina Z", "Gran": "Bartholomeus", "Hal": "Halldórsdótt", "Bo": "Bonaventurey"}
PICKING = "dice 1 4 4 2 4 5 ; roll; 1"
COACH = "menu; >Players; >Zoë; >Coach; menu; bank"
WON = f"{STRAIGHT}; dice 1 2 3 4 5 6 2 2 3 3 4 6; roll; 1; 2; 3; 4; 5; 6; roll"
TWO_GAMES = f"{WON}; roll; {FARKLE}; {WON}"
ENDED = f"{FARKLE}; menu; >End; >End the game; 6"
CORRECT = "menu; >Setup; >Correct a name; 1"
RULE_KEYS = "menu; >Rules; >Change the game"
VARIANTS = "menu; >Rules; >Variants"
WIFI = "menu; >Setup; >Wi-Fi"
PAIRING = "menu; >Setup; >Phones; >Pair a phone"
PHONE = Phone("", 0)
ROUNDS = Rules(rounds=10)
PLAY_OFF = replace(SHORT, ties="play_off")
EXACT = Rules(target=1600, exact_finish=True)
NEARLY = f"{STRAIGHT}; {STRAIGHT}"
SIXES = "dice 6 6 6 2 3 4; roll; 1; 2; 3"
KNOCKING = Rules(knock_back=True)
OUTRIGHT = Rules(outright_win=["111111"])
OWN_ROWS = Rules(
    combinations={"222333": 100_000, "1234": 0}, ties="play_off", equal_turns=True, three_farkles=500, stop_at_zero=True
)


def scene(script="", players="Zoë,Gran", rules=None, event=None):
    return script, players, rules, event


def address():
    url = "http://192.168.100.123:8080"
    return ScoreboardReport(url, qr_code(url), owner_qr=qr_code(f"{url}/owner"))


def asks(question, *about):
    return Remote(lambda model: question(*about, model), None)


def after(task, mode, name="", **state):
    """The end of a task, on a console whose Wi-Fi then stands so. With no mode, it is still under way."""

    def change(model):
        model = replace(model, wifi_task=task)
        return wifi.reported(model, report_of(WifiState(mode, name, **state))) if mode else model

    return Remote(change, None)


SCENES = {
    "start": scene(players=None),
    "start-again": scene(f"{FARKLE}; menu; >End; >End the game; 6", TWELVE),
    "first-hand-off": scene(),
    "throwing": scene("dice 1 4 4 2 4 5; down roll; wait 0.05; up roll; wait 0.1"),
    "thrown": scene("dice 1 4 4 2 4 5; roll"),
    "picking": scene(PICKING),
    "picking-more": scene(f"{PICKING}; dice 4 4 2 4 5; roll; 2; 3; 5; 6"),
    "picking-on-the-way": scene(f"{PICKING}; 2; 3"),
    "picking-invalid": scene(f"{PICKING}; 4"),
    "refused-die": scene(f"{PICKING}; 4; roll"),
    "refused-nothing": scene("dice 1 4 4 2 4 5; roll; bank"),
    "refused-opening": scene(f"{PICKING}; bank"),
    "refused-banked": scene(f"{PICKING}; dice 4 4 2 4 5; roll; 1"),
    "hot-dice": scene(STRAIGHT.removesuffix("; bank")),
    "hot-dice-throw": scene(STRAIGHT.removesuffix("bank") + "down roll; wait 0.05; up roll; wait 0.2"),
    "farkle": scene(f"{PICKING}; 2; 3; 5; 6; dice 3; roll"),
    "farkle-read": scene(f"{FARKLE}; wait 6"),
    "hand-off": scene(f"{STRAIGHT}; {TRIPLES}"),
    "undo": scene(f"{STRAIGHT}; bank"),
    "standings": scene(f"{STRAIGHT}; {TRIPLES}; 1", "Zoë,Gran,Жанна,李雷 Nguyễn"),
    "two-standings": scene(f"{STRAIGHT}; {TRIPLES}; 1"),
    "final-round": scene(STRAIGHT, rules=SHORT),
    "final-turn": scene(f"{STRAIGHT}; {PICKING}", rules=SHORT),
    "last-farkle": scene(f"{STRAIGHT}; dice 2 2 3 3 4 6; wait 1; down roll; wait 0.05; up roll; wait 1", rules=SHORT),
    "winner": scene(WON, rules=SHORT),
    "highlights": scene(f"{WON}; 1; roll", rules=SHORT),
    "review": scene(
        f"{FARKLE}; dice 6 6 6 6 6 2 3; roll; 1; 2; 3; 4; 5; roll; {STRAIGHT}; {FARKLE}; 2; roll", rules=SHORT
    ),
    "real-hand-off": scene(players="Gran:real,Zoë"),
    "real-entry": scene("4; 4; 4; 1", "Gran:real,Zoë"),
    "real-thrown": scene("4; 4; 4; 1; roll", "Gran:real,Zoë"),
    "real-question": scene("4; 4; 4; 1; roll; bank", "Gran:real,Zoë"),
    "real-refused": scene("4; 4; 1; roll", "Gran:real,Zoë"),
    "real-holding": scene("4; 2; 4; 4; wait 1; down 2; wait 1.1", "Gran:real,Zoë"),
    "real-removed": scene("4; 2; 4; 4; wait 1; down 2; wait 2", "Gran:real,Zoë"),
    "real-whole-throw": scene("5; 5; 5; 2; 3; 6; bank", "Gran:real,Zoë"),
    "real-nothing": scene("2; 2; 3; 3; 4; 6; roll", "Gran:real,Zoë"),
    "real-undone": scene("6; 6; 6; bank; bank; 1", "Gran:real,Zoë"),
    "real-after-farkle": scene(FARKLE, "Zoë,Gran:real"),
    "totals-first": scene(players="Gran:totals,Zoë"),
    "totals-hand-off": scene("5; 2; bank", "Zoë:totals,Gran:totals"),
    "totals-entry": scene("6; 3; 1", "Gran:totals,Zoë"),
    "totals-farkle": scene("6; bank; roll; 1; wait 4", "Zoë:totals,Gran:totals"),
    "totals-holding": scene("6; bank; wait 3; down 2; wait 2", "Zoë:totals,Gran:totals"),
    "totals-standings": scene("6; bank; hold 2", "Zoë:totals,Gran:totals"),
    "seats": scene("menu; hold 3", TWELVE),
    "seat-moving": scene("menu; hold 3; 2", "Zoë,Gran,Hal,Bo"),
    "seat-by-lot": scene("menu; hold 3; >Draw lot"),
    "all-dice": scene("menu; hold 3; >All dice"),
    "head-start": scene("menu; >Players; >Gran; >Head start; 6; roll; menu; >Scores"),
    "about": scene("menu; >Setup; >About", event=Checkup("192.168.100.123", ("disk",), ("power",))),
    "undo-game": scene(f"{WON}; roll; bank", rules=SHORT),
    "correction": scene(f"{STRAIGHT}; menu; >Players; >Zoë; >Score; 2"),
    "corrected": scene(f"{STRAIGHT}; menu; >Players; >Zoë; >Score; 2; roll"),
    "finish-now": scene(f"{STRAIGHT}; menu; >End; >Finish now"),
    "piggyback": scene(f"{STRAIGHT}; dice 6 6 6 1 2 3; roll; 1; 2; 3; 4; bank", rules=Rules(piggyback=True)),
    "two-farkles": scene(f"{FARKLE}; {STRAIGHT}; {FARKLE}; {STRAIGHT}", rules=PRESETS["facebook"]),
    "three-farkles": scene(f"{FARKLE}; {FARKLE}; {FARKLE}", "Zoë", PRESETS["facebook"]),
    "computer-hand-off": scene(players="Hal:expert,Zoë"),
    "computer-turn": scene("dice 1 4 4 2 4 5; wait 6.5", "Hal:expert,Zoë"),
    "coach": scene(f"{COACH}; dice 1 4 4 2 4 5; roll"),
    "coach-agrees": scene(f"{COACH}; {PICKING}; 2; 3; 5; 6"),
    "coach-estimate": scene(f"{COACH}; {PICKING}; 2; 3; 5; 6", "Zoë,Gran,Bo"),
    "coach-too-many": scene(f"{COACH}; dice 1 5 2 3 3 6; roll; 1; 2", "Zoë,Gran,Bo"),
    "coach-last-turn": scene(f"{COACH}; {STRAIGHT}; dice 2 2 1 2 5 2; roll; 1; 2; 4; 6", "Gran,Zoë", SHORT),
    "bank-loses": scene(f"{STRAIGHT}; dice 2 2 1 2 5 2; roll; 1; 2; 4; 6", rules=SHORT),
    "hints": scene("menu; >Players; >Zoë; >Hints; menu; bank; dice 1 1 2 2 3 3; roll; 1"),
    "computer-skipped": scene("dice 6 6 6 6 6 2; roll", "Hal:steady,Zoë"),
    "menu": scene(f"{STRAIGHT}; menu"),
    "scores": scene(f"{STRAIGHT}; menu; 1", TWELVE, SHORT),
    "records": scene(f"{WON}; menu; 1; 6", rules=SHORT),
    "records-faces": scene(f"{WON}; menu; 1; 6; roll; roll", rules=SHORT),
    "players": scene(f"{FARKLE}; menu; >Players", "Zoë,Gran:real,Maximilianus:steady"),
    "player": scene("menu; >Players; >Zoë"),
    "leave": scene("menu; >Players; >Zoë; >Leave"),
    "join": scene("menu; >Players; >Join"),
    "join-score": scene(f"{STRAIGHT}; {TRIPLES}; menu; >Players; >Join; >Computer; >Easy"),
    "join-refused": scene(f"{STRAIGHT}; menu; >Players; >Join", rules=SHORT),
    "seating": scene("menu; >End; >End the game; 6; bank; 2; 1", "Zoë,Gran,Bo,Mum,Maximilianus"),
    "seating-empty": scene("bank", None),
    "spelling": scene("menu; >Players; >Join; >Spell a name; spell Jo"),
    "spelling-letter": scene("menu; >Players; >Join; >Spell a name; spell Жа; 3"),
    "rules": scene("menu; >Rules"),
    "rules-card": scene("menu; >Rules; >Rules card"),
    "rules-presets": scene("menu; >Rules; >Choose a preset"),
    "rules-keys": scene(RULE_KEYS),
    "rules-points": scene(f"{RULE_KEYS}; >Target; 1"),
    "rules-refused": scene(f"{RULE_KEYS}; >Opening; 6; 6; roll", rules=SHORT),
    "rules-variants": scene(VARIANTS),
    "rules-own-rows": scene(f"{VARIANTS}; >Own rows", rules=OWN_ROWS),
    "rules-own-row": scene(f"{VARIANTS}; >Own rows; 2", rules=OWN_ROWS),
    "rules-row-dice": scene(f"{VARIANTS}; >Own rows; >Add a row; 2; 2; 2; 3; 3; 3"),
    "rules-clash": scene(f"{VARIANTS}; >Exact finish", rules=ROUNDS),
    "rules-card-variants": scene("menu; >Rules; >Rules card", rules=OWN_ROWS),
    "rules-presets-next": scene(
        f"{FARKLE}; menu; >Rules; >Choose a preset; >Simple; wait 3; >Choose a preset", rules=ROUNDS
    ),
    "five-dice": scene("dice 1 4 4 2 4; roll; 1", rules=Rules(dice=5)),
    "five-dice-no-sixth": scene("dice 1 4 4 2 4; roll; 6", rules=Rules(dice=5)),
    "round-hand-off": scene(f"{FARKLE}; {STRAIGHT}", rules=ROUNDS),
    "round-turn": scene(PICKING, rules=ROUNDS),
    "round-farkle": scene(FARKLE, rules=ROUNDS),
    "round-leading": scene(f"{STRAIGHT}; {FARKLE}; {PICKING}", rules=Rules(rounds=2)),
    "play-off": scene(f"{STRAIGHT}; {STRAIGHT}", rules=PLAY_OFF),
    "play-off-again": scene(f"{STRAIGHT}; {STRAIGHT}; {FARKLE}; {FARKLE}", rules=PLAY_OFF),
    "play-off-on-a-farkle": scene(
        "2; 2; 2; 2; bank; 3; 3; 3; 3; bank; roll; 1; wait 3",
        "Zoë:real,Gran:real,Bo:real",
        replace(PLAY_OFF, target=1000),
    ),
    "tie": scene(f"{STRAIGHT}; {STRAIGHT}", rules=SHORT),
    "finish-at-stake": scene(f"{STRAIGHT}; {PICKING}; menu; >End; >Finish now"),
    "finish-tied-at-stake": scene(f"{STRAIGHT}; {STRAIGHT}; {PICKING}; menu; >End; >Finish now"),
    "rules-idle": scene(f"{RULE_KEYS}", rules=ROUNDS),
    "coach-piggyback": scene(
        f"{COACH}; {STRAIGHT}; dice 6 6 6 1 2 3; roll; 1; 2; 3; 4; bank; wait 2", rules=Rules(piggyback=True)
    ),
    "exact-start": scene(rules=EXACT),
    "exact-hand-off": scene(NEARLY, rules=EXACT),
    "exact-short": scene(f"{NEARLY}; dice 5 1 2 3 3 4; roll; 1", rules=EXACT),
    "exact-over": scene(f"{NEARLY}; {PICKING}; 6", rules=EXACT),
    "exact-refused": scene(f"{NEARLY}; {PICKING}; 6; bank", rules=EXACT),
    "exact-hit": scene(f"{NEARLY}; {PICKING}", rules=EXACT),
    "exact-must-bank": scene(f"{NEARLY}; {PICKING}; roll", rules=EXACT),
    "exact-lost": scene(f"{NEARLY}; dice 2 2 2 3 4 6; roll", rules=EXACT),
    "exact-real-lost": scene("1; 2; 3; 4; 5; 6; bank; 2; 2; 2; 3; 4; 6; roll", "Gran:real", EXACT),
    "exact-real-question": scene("1; 2; 3; 4; 5; 6; bank; roll", "Gran:real", replace(EXACT, no_score=50)),
    "rules-others": scene(f"{VARIANTS}; >Others"),
    "rules-throws": scene(f"{VARIANTS}; >Others; >Outright win", rules=OUTRIGHT),
    "rules-throw": scene(f"{VARIANTS}; >Others; >Outright win; 2", rules=OUTRIGHT),
    "add-to-triple": scene("dice 4 4 4 2 3 6; roll; 1; 2; 3; dice 4 2 3; roll; 4", rules=Rules(add_to_triple=True)),
    "unconfirmed": scene(SIXES, rules=Rules(confirm_triples=True)),
    "unconfirmed-refused": scene(f"{SIXES}; bank", rules=Rules(confirm_triples=True)),
    "keep-all-refused": scene(f"{PICKING}; roll", rules=Rules(keep_all=True)),
    "knocked-back": scene(f"{STRAIGHT}; {FARKLE}; {TRIPLES}; {TRIPLES}; {FARKLE}; {STRAIGHT}", rules=KNOCKING),
    "knocked-back-two": scene(
        f"{STRAIGHT}; {FARKLE}; {TRIPLES}; {TRIPLES}; {STRAIGHT}; {STRAIGHT}", "Zoë,Gran,Bo", KNOCKING
    ),
    "outright": scene(f"{STRAIGHT}; dice 1 1 1 1 1 1; roll; wait 9", rules=OUTRIGHT),
    "outright-real": scene("1; 1; 1; 1; 1; 1", "Gran:real,Zoë", OUTRIGHT),
    "new-lead": scene(f"{STRAIGHT}; {TRIPLES}", rules=replace(SHORT, defend_lead=True)),
    "rules-next-game": scene(f"{FARKLE}; {RULE_KEYS}; >Final round"),
    "setup": scene("menu; >Setup"),
    "setup-more": scene("menu; >Setup; 5"),
    "numerals": scene(f"menu; >Setup; >Numerals; menu; bank; {PICKING}; dice 2 3 6 4 5; roll; 6"),
    "large-print": scene(f"menu; >Setup; >Large print; bank; wait 3; {PICKING}; dice 2 3 6 4 5; roll; 6"),
    "afresh-question": scene("menu; >Setup; >Start afresh"),
    "afresh": scene("menu; >Setup; >Start afresh; 6"),
    "not-restored": scene(event=NotChanged("")),
    "winner-tally": scene(TWO_GAMES, rules=SHORT),
    "winner-level": scene(f"{WON}; roll; {WON}", rules=SHORT),
    "tables": scene(f"{TWO_GAMES}; 1; 6", rules=SHORT),
    "tables-again": scene(f"{WON}; 1; 6; >New season; 6; 1; 6; >New evening; 1; 6", rules=SHORT),
    "tables-tonight": scene(f"{TWO_GAMES}; 1; 6; >Tonight", rules=SHORT),
    "tables-season": scene(f"{TRIPLES}; 1; 6; >This season", TWELVE, replace(HUGE, final_round=False)),
    "tables-empty": scene("menu; >Records; 6; >Tonight", players=None),
    "season-question": scene(f"{WON}; 1; 6; >New season", rules=SHORT),
    "season-new": scene(f"{WON}; 1; 6; >New season; 6", rules=SHORT),
    "season-continued": scene(f"{WON}; 1; 6; >New season; 6; 1; 6; >Continue season", rules=SHORT),
    "evening-continued": scene(f"{WON}; 1; 6; >New evening; 1; 6; >Continue evening", rules=SHORT),
    "forget": scene("menu; >Setup; >Forget a name"),
    "forget-question": scene("menu; >Setup; >Forget a name; >Gran"),
    "delete-question": scene("menu; >Setup; >Forget a name; >Gran; 4"),
    "records-forgotten": scene(f"{WON}; menu; >Setup; >Forget a name; >Zoë; 6; menu; 1; 6", rules=SHORT),
    "correct": scene(f"{WON}; 6; menu; >Setup; >Correct a name; >Gran", rules=SHORT),
    "merge": scene(f"{WON}; 6; menu; >Setup; >Correct a name; >Gran; >Same person as; >Zoë", rules=SHORT),
    "long-merge": scene(f"{ENDED}; {CORRECT}; >Same person as; 1", TWELVE),
    "long-merged": scene(f"{ENDED}; {CORRECT}; >Same person as; 1; 6", TWELVE),
    "records-computer": scene(
        f"{STRAIGHT}; menu; 1; 6; roll", "Zoë,Maximilianus:easy", replace(SHORT, final_round=False)
    ),
    "spelling-digits": scene("menu; >Players; >Join; >Spell a name; 6; 6; 6; 6"),
    "scoreboard": scene("menu; >Setup; >Scoreboard", event=address()),
    "scoreboard-no-network": scene("menu; >Setup; >Scoreboard", event=ScoreboardReport()),
    "scoreboard-busy": scene(
        "menu; >Setup; >Scoreboard", event=ScoreboardReport(fault=_("Port {port} is busy", port=8080))
    ),
    "wifi-no-radio": scene(WIFI),
    "wifi-blocked": scene(WIFI, event=after(LookAtWifi(), Mode.BLOCKED)),
    "wifi": scene(WIFI, event=after(LookAtWifi(), Mode.JOINED, "Café\n<b>")),
    "wifi-own": scene(WIFI, event=after(LookAtWifi(), Mode.HOTSPOT, "Farkle-4821")),
    "wifi-switching": scene(WIFI, event=after(SetHotspot(True), None)),
    "wifi-not-started": scene(WIFI, event=after(SetHotspot(True), Mode.OFFLINE)),
    "wifi-password": scene(WIFI, event=after(SetHotspot(True), Mode.HOTSPOT, "Farkle-4821", password="gq7wmyp3jx")),
    "wifi-joining": scene(WIFI, event=after(JoinWifi("Home", ""), None)),
    "wifi-joined": scene(WIFI, event=after(JoinWifi("Home", ""), Mode.JOINED, "Home")),
    "wifi-not-joined": scene(WIFI, event=after(JoinWifi("Home", ""), Mode.OFFLINE, failed="Home")),
    "pairing": scene(PAIRING, event=address()),
    "pairing-no-network": scene(PAIRING, event=ScoreboardReport()),
    "pairing-question": scene(PAIRING, event=asks(phones.ask_to_pair, PHONE, "0482")),
    "restore-question": scene(event=asks(phones.ask_to_restore, None)),
    "phones-not-saved": scene(event=DiskReport(True, PHONES_NOT_SAVED)),
    "self-test": scene("menu; >Setup; >Self-test; 1; 2"),
    "self-test-edges": scene("menu; >Setup; >Self-test; 1; 2; 3; 4; 5; 6; roll; bank" + "; roll" * 9),
    "self-test-light": scene("menu; >Setup; >Self-test; 1; 2; 3; 4; 5; 6; roll; bank" + "; roll" * 6),
    "self-test-report": scene("menu; >Setup; >Self-test; 1; 2; wait 5; 4; 5; 6; roll; bank; bank" + "; roll" * 9),
    "end": scene("menu; >End"),
    "goodbye": scene("menu; >End; >Power off; 6"),
    "power-off-failed": scene(event=PowerOffFailed()),
    "stuck": scene(f"{PICKING}; down 4; wait 11"),
    "not-saving": scene(PICKING, event=DiskReport(saving=False)),
    "saves-damaged": scene(PICKING, event=DiskReport(True, store.REPAIRED)),
    "saves-unreadable": scene(PICKING, event=DiskReport(True, store.UNREADABLE)),
    "saves-newer": scene(PICKING, event=DiskReport(True, store.TOO_NEW)),
    "saves-deleted": scene(PICKING, event=DiskReport(True, store.DELETED)),
    "saves-game-skipped": scene(PICKING, event=DiskReport(True, store.GAME_SKIPPED)),
    "saves-setting-skipped": scene(PICKING, event=DiskReport(True, store.SETTING_SKIPPED)),
    "long-hand-off": scene(STRAIGHT, TWELVE, HUGE),
    "long-final-turn": scene(f"{TRIPLES}; {STRAIGHT.removesuffix('; bank')}", TWELVE, HUGE),
    "long-farkle": scene("; ".join([FARKLE] * 5), "Maximilianus,Bartholomeus", HUGE),
    "long-standings": scene("; ".join([FARKLE] * 5) + "; 1", "Maximilianus,Bartholomeus", HUGE),
    "long-winner": scene(TRIPLES, TWELVE, replace(HUGE, final_round=False)),
}


def stage(switch_on, name):
    """`switch_on` switches a console on."""
    script, players, rules, event = SCENES[name]
    console = switch_on(players, rules)
    console.console.scoreboard.check = lambda: None  # these pictures must not depend on this machine's ports
    console.console.examine = lambda: None
    console.do(script)
    if (cues := console.model.cues) and "wait" not in script.rpartition(";")[2]:
        console.wait(cues[-1].end_ms - console.now_ms)
    if isinstance(event, Remote):
        event = replace(event, future=Future())
    if event is not None:
        console.post(event)
    return console


def pages(model):
    """The model once for each page of its screen."""
    showing = outputs.screen(model)
    if not isinstance(showing, Paged):
        return [model]
    return [model.swap(replace(showing, page=page)) for page in range(showing.pages(model))]


def with_longest_names(value):
    """A copy in which each short name, wherever it is held, has twelve letters."""
    if isinstance(value, Message):
        longer = copy(value)
        longer.values = {key: with_longest_names(item) for key, item in value.values.items()}
        return longer
    if isinstance(value, str):
        return LONGEST.get(value, value)
    if isinstance(value, tuple):
        items = map(with_longest_names, value)
        return type(value)(*items) if hasattr(value, "_fields") else tuple(items)
    if is_dataclass(value) and not isinstance(value, Rules | Pacing | type):
        return replace(value, **{field.name: with_longest_names(getattr(value, field.name)) for field in fields(value)})
    return value
