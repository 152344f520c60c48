"""Every screen, as the presses that reach it. The goldens and the manual's pictures are made from these."""

from concurrent.futures import Future
from copy import copy
from dataclasses import fields, is_dataclass, replace

from device.graphics.qr import qr_code
from device.runtime.console import PHONES_NOT_SAVED
from device.saves import store
from device.state.buttons import ROLL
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
from device.state.wifi_state import Cause, Failure, Mode, WifiState
from device.system.wifi_worker import report_of
from device.ui import outputs
from device.ui.actions import pairing, wifi
from device.ui.pacing import Pacing
from device.ui.screens.menu import Paged
from device.ui.screens.rankings import ask_about_the_evening
from device.ui.screens.wifi import watched
from device.web.owner import files_tab
from device.web.owner.copying import Holds
from device.web.owner.transfers import Upload
from farkle import PRESETS, Rules
from farkle.words import Message, _
from rig.driver import FARKLE, STRAIGHT, TRIPLES

SHORT = Rules(target=1500)
HUGE = Rules(target=100_000, straight=99_950, three_farkles=100_000, two_triples=100_000, piggyback=True)
TWELVE = ",".join(f"Maximilian{letter * 2}" for letter in "abcdefghijkl")
LONGEST = {"Zoë": "Wilhelmina Z", "Gran": "Bartholomeus", "Hal": "Halldórsdótt", "Bo": "Bonaventurey"}
PICKING = "dice 1 4 4 2 4 5 ; roll; 1"
COACH = "menu; >Players; >Zoë; >Help; >coach; menu; bank"
WON = f"{STRAIGHT}; dice 1 2 3 4 5 6 2 2 3 3 4 6; roll; 1; 2; 3; 4; 5; 6; roll"
TWO_GAMES = f"{WON}; roll; {FARKLE}; {WON}"
ENDED = f"{FARKLE}; menu; >End; >End the game; 6"
NAMES = "menu; >Players; >Saved names"
JOIN = "menu; >Players; >Add a player"
WINNING = "menu; >Rules; >Winning"
COMBINATIONS = "menu; >Rules; >Combinations"
DISPLAY = "menu; >Setup; >Display and play"
TOOLS = "menu; >Setup; >Builder's tools"
PHONES = "menu; >Setup; >Phones and Wi-Fi"
WIFI = f"{PHONES}; >Wi-Fi"
PAIRING = f"{PHONES}; >Pair a phone"
SCORES = "menu; >Scores"
PAST = f"{SCORES}; >Past games"
CHALLENGE = f"1; >Challenge; roll; {STRAIGHT}" + f"; {FARKLE}" * 9
LESSON = "menu; >Rules; >How to play"
LESSON_PRESSES = [
    "roll",
    "1",
    "3",
    "roll",
    "4",
    "roll",
    "roll",
    "roll",
    "roll",
    "1",
    "3",
    "5",
    "bank",
    "roll",
    "1",
    "2",
    "3",
    "4",
    "5",
    "6",
    "roll",
    "3",
    "bank",
    "roll",
]
PHONE = Phone("")
WRONG = Failure("Home", Cause.WRONG_PASSWORD)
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


def asks(request):
    return Remote(lambda model: model, None, request)


def after(task, mode, name="", **state):
    """The end of a task, on a console whose Wi-Fi then stands so. With no mode, it is still under way."""

    def change(model):
        model = replace(model, wifi_task=task)
        return watched(model, wifi.reported(model, report_of(WifiState(mode, name, **state), task))) if mode else model

    return Remote(change, None)


def asks_to_restore(holds):
    return asks(files_tab.restoring(0, Upload("", None, holds, None)))


def on_an_open_network(model):
    state = WifiState(Mode.JOINED, "Café", address="192.168.100.123", is_open=True)
    return replace(model, wifi=report_of(state), scoreboard=address())


def _after_a_cut(model):
    return ask_about_the_evening(replace(model, evening=model.evening._replace(is_guess=True)))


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
    "seats": scene("menu; >Players; >Who starts", TWELVE),
    "seat-moving": scene("menu; >Players; >Gran; >Move seat", "Zoë,Gran,Hal,Bo"),
    "seat-by-lot": scene("menu; >Players; >Who starts; >Draw lot"),
    "all-dice": scene("menu; >Players; >All dice"),
    "head-start": scene("menu; >Players; >Gran; >Head start; 6; roll; menu; >Scores; >This game"),
    "about": scene(f"{TOOLS}; >About", event=Checkup("192.168.100.123", ("disk",), ("power",))),
    "undo-game": scene(f"{WON}; roll; bank", rules=SHORT),
    "correction": scene(f"{STRAIGHT}; {SCORES}; >Fix a score; >Zoë; 2"),
    "corrected": scene(f"{STRAIGHT}; {SCORES}; >Fix a score; >Zoë; 2; roll"),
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
    "hints": scene("menu; >Players; >Zoë; >Help; >hints; menu; bank; dice 1 1 2 2 3 3; roll; 1"),
    "computer-skipped": scene("dice 6 6 6 6 6 2; roll", "Hal:steady,Zoë"),
    "menu": scene(f"{STRAIGHT}; menu"),
    "scores": scene(f"{STRAIGHT}; {SCORES}; >This game", TWELVE, SHORT),
    "records": scene(f"{WON}; {SCORES}; >Records", rules=SHORT),
    "players": scene(f"{FARKLE}; menu; >Players", "Zoë,Gran:real,Maximilianus:steady"),
    "player": scene("menu; >Players; >Zoë"),
    "leave": scene("menu; >Players; >Zoë; >Leave"),
    "join": scene(JOIN),
    "join-score": scene(f"{STRAIGHT}; {TRIPLES}; {JOIN}; >Computer; >Easy"),
    "join-refused": scene(f"{STRAIGHT}; {JOIN}", rules=SHORT),
    "seating": scene("menu; >End; >End the game; 6; bank; >Gran", "Zoë,Gran,Bo,Mum,Maximilianus"),
    "seating-empty": scene("bank", None),
    "spelling": scene(f"{JOIN}; >Spell a name; spell Jo"),
    "spelling-letter": scene(f"{JOIN}; >Spell a name; spell Жа; 3"),
    "rules": scene("menu; >Rules"),
    "rules-card": scene("menu; >Rules; >Rules card"),
    "rules-presets": scene("menu; >Rules; >Choose a preset"),
    "rules-keys": scene(WINNING),
    "rules-points": scene("menu; >Rules; >Target; 1"),
    "rules-refused": scene("menu; >Rules; >Turns; >Opening; 6; 6; roll", rules=SHORT),
    "rules-combinations": scene(COMBINATIONS),
    "rules-own-rows": scene(f"{COMBINATIONS}; >Own rows", rules=OWN_ROWS),
    "rules-own-row": scene(f"{COMBINATIONS}; >Own rows; 2", rules=OWN_ROWS),
    "rules-row-dice": scene(f"{COMBINATIONS}; >Own rows; >Add a row; 2; 2; 2; 3; 3; 3"),
    "rules-clash": scene(f"{WINNING}; >Exact finish", rules=ROUNDS),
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
    "rules-idle": scene(WINNING, rules=ROUNDS),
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
    "rules-turns": scene("menu; >Rules; >Turns"),
    "rules-alike": scene("menu; >Rules; >Singles and sets"),
    "rules-throws": scene(f"{WINNING}; >Outright win", rules=OUTRIGHT),
    "rules-throw": scene(f"{WINNING}; >Outright win; 2", rules=OUTRIGHT),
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
    "rules-next-game": scene(f"{FARKLE}; {WINNING}; >Final round"),
    "setup": scene("menu; >Setup"),
    "setup-display": scene(DISPLAY),
    "setup-phones": scene(PHONES),
    "setup-tools": scene(TOOLS),
    "setup-language": scene("menu; >Setup; >Language"),
    "numerals": scene(f"{DISPLAY}; >Numerals; menu; bank; {PICKING}; dice 2 3 6 4 5; roll; 6"),
    "large-print": scene(f"menu; >Setup; >Large print; bank; wait 3; {PICKING}; dice 2 3 6 4 5; roll; 6"),
    "afresh-question": scene(f"{TOOLS}; >Start afresh"),
    "afresh": scene(f"{TOOLS}; >Start afresh; 6"),
    "not-restored": scene(event=NotChanged()),
    "winner-tally": scene(TWO_GAMES, rules=SHORT),
    "winner-level": scene(f"{WON}; roll; {WON}", rules=SHORT),
    "tables": scene(f"{TWO_GAMES}; {SCORES}", rules=SHORT),
    "tables-again": scene(f"{WON}; {SCORES}; >New season; 6; {SCORES}; >New evening; {SCORES}", rules=SHORT),
    "tables-tonight": scene(f"{TWO_GAMES}; {SCORES}; >Tonight", rules=SHORT),
    "tables-season": scene(f"{TRIPLES}; {SCORES}; >This season", TWELVE, replace(HUGE, final_round=False)),
    "tables-empty": scene("menu; >Records; >Tonight", players=None),
    "season-question": scene(f"{WON}; {SCORES}; >New season", rules=SHORT),
    "season-new": scene(f"{WON}; {SCORES}; >New season; 6", rules=SHORT),
    "season-continued": scene(f"{WON}; {SCORES}; >New season; 6; {SCORES}; >Continue season", rules=SHORT),
    "evening-continued": scene(f"{WON}; {SCORES}; >New evening; {SCORES}; >Continue evening", rules=SHORT),
    "past-games": scene(f"{TWO_GAMES}; {PAST}", rules=SHORT),
    "past-evening": scene(f"{TWO_GAMES}; {PAST}; >Evening 1", rules=SHORT),
    "past-game": scene(f"{TWO_GAMES}; {PAST}; >Evening 1; 3", rules=SHORT),
    "past-result": scene(f"{WON}; {PAST}; >Evening 1; 2; >Result", rules=SHORT),
    "past-turns": scene(f"{WON}; {PAST}; >Evening 1; 2; >Turn by turn", rules=SHORT),
    "past-strike": scene(f"{WON}; {PAST}; >Evening 1; 2; >Strike out", rules=SHORT),
    "paper": scene(f"{PAST}; >Enter a game"),
    "paper-score": scene(f"{PAST}; >Enter a game; >Gran; 6; 3"),
    "set-aside": scene(f"{WON}; {TOOLS}; >Start afresh; 6; wait 3; menu; 1; >Past games; >Set aside", rules=SHORT),
    "put-back": scene(f"{WON}; {TOOLS}; >Start afresh; 6; menu; 1; >Past games; >Set aside; 1", rules=SHORT),
    "same-evening": scene(WON, rules=SHORT, event=Remote(_after_a_cut, None)),
    "same-evening-earlier": scene(TWO_GAMES, rules=SHORT, event=Remote(ask_about_the_evening, None)),
    "teams": scene("menu; >Players; >Teams", "Zoë,Gran,Hal,Bo"),
    "teams-dealt": scene("menu; >Players; >Teams; >2 teams", "Zoë,Gran,Hal,Bo"),
    "teams-scores": scene(f"menu; >Players; >Teams; >2 teams; {STRAIGHT}; 1", "Zoë,Gran,Hal,Bo"),
    "target-in-a-game": scene(f"{STRAIGHT}; menu; >Rules; >Target; 1; roll"),
    "menu-first": scene("menu", None),
    "one-player": scene("1", None),
    "ladder": scene("1; >Computer", None),
    "ladder-levels": scene("1; >Computer; >Other levels", None),
    "ladder-won": scene(f"1; >Computer; roll; {STRAIGHT}", None, replace(SHORT, final_round=False)),
    "challenge": scene("1; >Challenge", None),
    "challenge-best": scene(f"{CHALLENGE}; wait 9", None),
    "challenge-table": scene(f"{CHALLENGE}; 1", None),
    "practice-won": scene(f"{STRAIGHT}; roll; {FARKLE}; {STRAIGHT}", "Zoë", SHORT),
    "helped": scene("dice 1 4 3 2 4 5; roll; wait 6.1"),
    "hesitating": scene(f"{PICKING}; 2; 3; 5; wait 6.1"),
    "hesitating-to-open": scene(f"{PICKING}; wait 6.1"),
    "luck": scene(f"{WON}; 2", rules=SHORT),
    "fair-dice": scene(f"{WON}; {SCORES}; >Are the dice fair?", rules=SHORT),
    "lesson": scene(LESSON, None),
    "lesson-throw": scene(f"{LESSON}; roll; wait 1", None),
    "lesson-picked": scene(f"{LESSON}; roll; 1; 3", None),
    "forget": scene(NAMES),
    "forget-question": scene(f"{NAMES}; >Gran; >Forget"),
    "delete-question": scene(f"{NAMES}; >Gran; >Delete records"),
    "records-forgotten": scene(f"{WON}; {NAMES}; >Zoë; >Forget; 6; {SCORES}; >Records", rules=SHORT),
    "correct": scene(f"{WON}; 6; {NAMES}; >Gran", rules=SHORT),
    "merge": scene(f"{WON}; 6; {NAMES}; >Gran; >Same person as; >Zoë", rules=SHORT),
    "long-merge": scene(f"{ENDED}; {NAMES}; 1; >Same person as; 1", TWELVE),
    "long-merged": scene(f"{ENDED}; {NAMES}; 1; >Same person as; {SCORES}", TWELVE),
    "records-computer": scene(
        f"{STRAIGHT}; {SCORES}; >Records; roll", "Zoë,Maximilianus:easy", replace(SHORT, final_round=False)
    ),
    "spelling-digits": scene(f"{JOIN}; >Spell a name; 6; 6; 6; 6"),
    "scoreboard": scene(f"{PHONES}; >Scoreboard", event=address()),
    "scoreboard-no-network": scene(f"{PHONES}; >Scoreboard", event=ScoreboardReport()),
    "scoreboard-busy": scene(
        f"{PHONES}; >Scoreboard", event=ScoreboardReport(fault=_("Port {port} is busy", port=8080))
    ),
    "wifi-no-radio": scene(WIFI),
    "wifi-blocked": scene(WIFI, event=after(LookAtWifi(), Mode.BLOCKED)),
    "wifi": scene(WIFI, event=after(LookAtWifi(), Mode.JOINED, "Café\n<b>")),
    "wifi-own": scene(WIFI, event=after(LookAtWifi(), Mode.HOTSPOT, "Farkle-4821")),
    "wifi-switching": scene(WIFI, event=after(SetHotspot(True), None)),
    "wifi-not-started": scene(WIFI, event=after(SetHotspot(True), Mode.OFFLINE)),
    "wifi-password": scene(WIFI, event=after(SetHotspot(True), Mode.HOTSPOT, "Farkle-4821", password="gq7wmyp3jx")),
    "wifi-joining": scene(WIFI, event=after(JoinWifi("Home", ""), None)),
    "wifi-joined": scene(WIFI, event=after(JoinWifi("larch", ""), Mode.JOINED, "larch")),
    "wifi-not-joined": scene(WIFI, event=after(JoinWifi("Home", ""), Mode.OFFLINE, failure=WRONG)),
    "wifi-needs-wpa3": scene(WIFI, event=after(LookAtWifi(), Mode.OFFLINE, failure=Failure("Home", Cause.NEEDS_WPA3))),
    "wifi-forget": scene(event=asks(wifi.forget_request("larch"))),
    "pairing": scene(PAIRING, event=address()),
    "pairing-no-network": scene(PAIRING, event=ScoreboardReport()),
    "pairing-open-network": scene(PAIRING, event=Remote(on_an_open_network, None)),
    "pairing-question": scene(PAIRING, event=asks(pairing.request(PHONE, "0482"))),
    "restore-question": scene(event=asks_to_restore(Holds(1240, 16, False, 0))),
    "restore-damaged": scene(event=asks_to_restore(Holds(32, 16, True, 8))),
    "phones-not-saved": scene(event=DiskReport(True, PHONES_NOT_SAVED)),
    "self-test": scene(f"{TOOLS}; >Self-test; 1; 2"),
    "self-test-edges": scene(f"{TOOLS}; >Self-test; 1; 2; 3; 4; 5; 6; roll; bank" + "; roll" * 9),
    "self-test-light": scene(f"{TOOLS}; >Self-test; 1; 2; 3; 4; 5; 6; roll; bank" + "; roll" * 6),
    "self-test-report": scene(f"{TOOLS}; >Self-test; 1; 2; wait 5; 4; 5; 6; roll; bank; bank" + "; roll" * 9),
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
    if outputs.screen(console.model).is_read_first and "wait" not in script.rpartition(";")[2]:
        console.wait(outputs.counts_from_ms(console.model, ROLL) - console.now_ms)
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
