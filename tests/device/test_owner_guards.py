"""Who gets in to the owner's page, and what they cannot lose. Each guard is also switched off, to show its need."""

import socket
import sys
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import repeat
from threading import Semaphore
from types import SimpleNamespace
from unicodedata import category

import pytest
from hypothesis import given
from hypothesis import strategies as st

from device.ui import outputs
from device.web.owner.forms import Refused, submit
from device.web.owner.site import SECTIONS
from farkle import Rules
from rig.driver import STRAIGHT, Driver
from rig.owner import PAIRING, PhoneClient
from rig.programs import ROOT, eventually, run

OWNER = "device.web.owner"
PHONES = "device.ui.screens.phones"
SETTINGS = "/owner/forms/setup/settings"
DAY_S = 24 * 3600
BACKUP = (ROOT / "tests/fixtures/format-1.db").read_bytes()


def always(*arguments):
    return True


def never(*arguments):
    return False


def guard(target, switched_off, *, on, off):
    """Makes two tests of an attempt: what it returns as things are, and with `target` switched off."""

    def as_test(attempt):
        @pytest.mark.parametrize("is_on", [True, pytest.param(False, marks=pytest.mark.slow)])
        def test(owned, mocker, is_on):
            if not is_on:
                mocker.patch(target, switched_off)
            assert attempt(owned, mocker) == (on if is_on else off)

        return test

    return as_test


def flips(console, phone, **headers):
    """The status of a change, and whether it was made."""
    return phone.request(SETTINGS, '{"flipped": true}', **headers).status, console.model.settings.flipped


@contextmanager
def announced(phone, path, length):
    """Sends only the head of a post, and gives the status. The server says 100 when it begins to read the body."""
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {phone.token}\r\n"
    with socket.create_connection(("127.0.0.1", phone.port), timeout=30) as connection:
        connection.sendall(f"{head}Content-Length: {length}\r\nExpect: 100-continue\r\n\r\n".encode())
        yield int(connection.recv(1000).split()[1]), connection


def first_status(phone, path, length):
    with announced(phone, path, length) as (status, _connection):
        return status


def stranger(console):
    console.paired()
    return PhoneClient(console.port)


@guard(f"{OWNER}.guards.is_among", always, on=(401, False), off=(200, True))
def test_a_stranger_changes_nothing(owned, mocker):
    return flips(console := owned(), stranger(console))


@guard(f"{OWNER}.guards.is_among", always, on={401}, off={200})
def test_a_stranger_reads_nothing(owned, mocker):
    phone = stranger(owned())
    paths = [*(f"forms/{section}" for section in SECTIONS), "download/farkle-backup.db"]
    return {phone.request(f"/owner/{path}").status for path in paths}


@guard(f"{OWNER}.guards.is_among", always, on={401}, off={100})
def test_the_body_of_a_stranger_is_not_read(owned, mocker):
    phone = stranger(owned())
    return {first_status(phone, path, 100) for path in (SETTINGS, "/owner/upload")}


@guard(f"{OWNER}.guards.is_among", always, on=401, off=200)
def test_a_token_counts_only_in_its_header(owned, mocker):
    token = (console := owned()).paired().token
    return PhoneClient(console.port).request(f"/owner/forms/game?token={token}", Cookie=f"token={token}").status


@guard(f"{OWNER}.guards.is_own_host", always, on=(403, False), off=(200, True))
def test_another_name_for_the_console_is_refused_though_its_origin_matches(owned, mocker):
    return flips(console := owned(), console.paired(), Host="other.example", Origin="http://other.example")


@guard(f"{OWNER}.site.is_from_own_page", always, on=(403, False), off=(200, True))
def test_the_page_of_another_site_is_refused(owned, mocker):
    return flips(console := owned(), console.paired(), Origin="http://other.example")


@guard(f"{PHONES}.is_pairing", always, on=403, off=200)
def test_pairing_must_be_opened_on_the_console(owned, mocker):
    return stranger(owned()).ask_to_pair().status


@guard(f"{PHONES}.is_pairing", always, on=[200, 403], off=[200, 200])
def test_one_phone_pairs_at_a_time(owned, mocker):
    console = owned().do(PAIRING)
    return [PhoneClient(console.port).ask_to_pair().status for _phone in range(2)]


@guard(f"{PHONES}.PAIRING_MS", 10**9, on=404, off=200)
def test_the_invitation_runs_out(owned, mocker):
    return PhoneClient(owned(scoreboard=True).do(PAIRING, "wait 305").port).ask_to_pair().status


@guard(f"{PHONES}.ANSWER_MS", 10**9, on=0, off=1)
def test_the_question_runs_out(owned, mocker):
    PhoneClient((console := owned().do(PAIRING)).port).ask_to_pair()
    return len(console.do("wait 55; 6").model.phones)


@guard(f"{OWNER}.guards.is_among", always, on=[(409, False), (401, False)], off=[(200, True)] * 2)
def test_a_token_is_worthless_before_the_answer_and_after_a_no(owned, mocker):
    phone = stranger(console := owned())
    console.do(PAIRING)
    phone.ask_to_pair()
    return [flips(console, phone), flips(console.do("bank"), phone)]


@guard(f"{OWNER}.guards.digest", str, on=False, off=True)
def test_no_token_is_stored(owned, mocker):
    token = (console := owned()).paired().token
    return any(token.encode() in path.read_bytes() for path in console.state.iterdir() if path.is_file())


@guard("device.state.pairing.LIFETIME_S", 1000 * DAY_S, on=[200, 401, 401], off=[200] * 3)
def test_a_token_lasts_30_days_whichever_way_the_calendar_jumps(owned, mocker):
    phone, clock, statuses = owned().paired(), mocker.patch(f"{OWNER}.guards.time", wraps=time), []
    for days in (29, 31, -31):
        clock.time.return_value = time.time() + days * DAY_S
        statuses.append(phone.request("/owner/forms/game").status)
    return statuses


@guard(f"{PHONES}.forget_phones", lambda model: model, on=[404] * 4, off=[200] * 4)
def test_setup_and_starting_afresh_forget_the_phones_for_good(owned, mocker):
    statuses = []
    for choice in (">Phones; >Forget phones", ">Start afresh"):
        phone = (console := owned(scoreboard=True)).paired()
        console.do("wait 3; menu; >Setup", choice, "6")
        statuses.append(phone.request("/owner/forms/game").status)
        owned(scoreboard=True)
        statuses.append(phone.request("/owner/forms/game").status)
    return statuses


@guard(f"{OWNER}.guards.MOST_FAILURES", 1000, on=[429, 429, 401], off=[401, 403, 401])
def test_attempts_are_capped_for_a_minute(owned, mocker):
    phone, clock = stranger(owned()), mocker.patch(f"{OWNER}.guards.time", wraps=time)
    for _attempt in range(5):
        phone.request("/owner/forms/game")
        phone.ask_to_pair()
    statuses = [phone.request("/owner/forms/game").status, phone.ask_to_pair().status]
    clock.monotonic.return_value = time.monotonic() + 61
    return [*statuses, phone.request("/owner/forms/game").status]


@guard(f"{OWNER}.site.MOST_FORM_BYTES", 10**6, on=[413, 413], off=[100, 200])
def test_a_form_is_capped_whether_or_not_it_says_its_length(owned, mocker):
    phone = owned().paired()
    return [first_status(phone, SETTINGS, 17_000), phone.request(SETTINGS, iter([b"{}".ljust(17_000)])).status]


@guard(f"{OWNER}.transfers.room_for_upload", lambda folder: 10**9, on=[413, 413], off=[100, 100])
def test_an_upload_is_capped_and_leaves_room_for_the_game(owned, mocker):
    huge = first_status(owned().paired(), "/owner/upload", 257_000_000)
    mocker.patch("shutil.disk_usage").return_value.free = 4_000_000
    return [huge, first_status(owned().paired(), "/owner/upload", 1_000_000)]


@guard(f"{OWNER}.site.threading", SimpleNamespace(Lock=lambda: Semaphore(2)), on=503, off=100)
def test_one_file_travels_at_a_time(owned, mocker):
    phone = owned().paired()
    with announced(phone, "/owner/upload", 100):
        return first_status(phone, "/owner/upload", 100)


@guard(f"{OWNER}.playing.is_mid_game", never, on=(422, 1500), off=(200, 0))
def test_starting_cannot_lose_a_game(owned, mocker):
    phone = (console := owned("Ann,Bo")).paired()
    console.do("wait 3", STRAIGHT)
    return phone.submit("game/start").status, console.model.game.seats[0].score


@guard(f"{OWNER}.site.is_mid_game", never, on=422, off=100)
def test_restoring_cannot_lose_a_game(owned, mocker):
    return first_status(owned("Ann,Bo").do(STRAIGHT).paired(), "/owner/upload", 100)


@pytest.mark.slow
@guard(f"{OWNER}.site.is_mid_game", never, on=False, off=True)
def test_restoring_cannot_lose_a_game_that_begins_during_the_upload(owned, mocker):
    phone = (console := owned("Ann,Bo")).paired()
    with announced(phone, "/owner/upload", len(BACKUP)) as (_status, connection), ThreadPoolExecutor() as pool:
        console.do("wait 3", STRAIGHT)
        connection.sendall(BACKUP)
        answer = pool.submit(connection.recv, 1000)
        eventually(lambda: answer.done() or console.model.screens)
        is_asked = "Restore a backup?" in console.text
        console.do("bank")
    return is_asked


@guard(f"{OWNER}.playing._turn_id", lambda model: "any", on=[600, 0], off=[600, 600])
def test_a_second_tap_on_the_keypad_does_not_score_for_the_next_player(owned, mocker):
    phone = (console := owned("Ann:totals,Bo:totals")).paired()
    keypad, *_others = phone.forms("game")
    for _tap in range(2):
        phone.submit(f"game/{keypad}", points=600)
    return [seat.score for seat in console.model.game.seats]


@guard(f"{OWNER}.forms.Field.accepts", always, on=(422, 100), off=(200, 3))
def test_only_what_a_form_offers_is_taken(owned, mocker):
    phone = (console := owned()).paired()
    return phone.submit("setup/settings", brightness=3).status, console.model.settings.brightness


@guard("device.web.host.wants_page", always, on=404, off=200)
def test_there_is_no_page_until_pairing_is_chosen(owned, mocker):
    return PhoneClient(owned(scoreboard=True).port).request("/owner").status


def test_a_paired_phone_lasts_a_restart_by_each_of_the_consoles_names_and_opens_no_scoreboard(owned, mocker):
    phone = owned().paired()
    owned()
    mocker.patch("socket.gethostname", return_value="Farkle")
    for name in ("farkle", "farkle.local", "127.0.0.1"):
        assert phone.request("/owner/forms/game", Host=f"{name}:{phone.port}").status == 200
    assert {phone.request(path).status for path in ("/", "/scoreboard", "/events")} == {404}


@pytest.mark.parametrize("content", [b"", b"[1]", b'[["a", 1e999]]', b'{"ab": 1}', b"\xff"])
def test_a_damaged_file_of_phones_pairs_nobody(switch_on, tmp_path, content):
    switch_on()
    (tmp_path / "state/phones.json").write_bytes(content)
    assert switch_on().model.phones == ()


def test_what_is_not_a_form_is_refused(owned):
    phone = owned().paired()
    assert {phone.request(SETTINGS, body).status for body in (b"", b"[]", b"\xff", b"[" * 9000)} == {400}


def test_a_stalled_upload_is_dropped_and_leaves_nothing(owned, mocker):
    mocker.patch(f"{OWNER}.guards._SILENCE_SECONDS", 0.05)
    phone = (console := owned()).paired()
    with announced(phone, "/owner/upload", 100) as (_status, connection):
        assert connection.recv(1000).startswith(b"HTTP/1.1 507")
    assert not list(console.state.glob(".farkle-scratch-*"))


@pytest.mark.slow
def test_an_upload_goes_to_the_disk_in_pieces(owned):
    phone = owned().paired()
    tracemalloc.start()
    try:
        answer = phone.request("/owner/upload", repeat(bytes(50_000), 800))
        _now, peak_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert "not a backup" in answer.json["error"]
    assert peak_bytes < 4_000_000


ANYTHING = st.one_of(
    st.sampled_from([None, True, 0, 1, 2, -50, 600, 10**30, 1.5, "", " ", "Ann", "111111", "easy", "\ud800", "a\0"]),
    st.text(max_size=40),
)
ROWS = st.lists(st.fixed_dictionaries({"name": ANYTHING, "kind": st.just(""), "dice": ANYTHING, "points": ANYTHING}))


@pytest.mark.slow
def test_any_value_in_any_form_is_taken_or_refused(tmp_path):
    with Driver(tmp_path, "Cy,Di", Rules(target=1500, final_round=False)) as console:
        console.do(STRAIGHT)
    with Driver(tmp_path, "Ann:totals,Bo") as console:
        model = console.do("menu; >Setup; >Wi-Fi").model
    offered = [(forms, form) for _title, forms in SECTIONS.values() for form in forms(model) if form.act]
    assert len(offered) > 8

    @given(ANYTHING, ROWS)
    def check(value, rows):
        for forms, form in offered:
            for field in form.fields:
                sent = {"who": 1, field.name: rows if field.kind == "list" else value}
                with suppress(Refused):
                    changed = submit(forms, form.id, sent, model)
                    assert outputs.picture(changed)
                    letters = "".join(person.player.name for person in changed.people.values())
                    assert not {"Cc", "Cs"} & set(map(category, letters))

    check()


_LOADED = """
import sys
from pathlib import Path
from device.config.sections import Scoreboard
from rig.driver import STRAIGHT, Driver
from rig.programs import free_port
from urllib.request import urlopen

with Driver(Path(sys.argv[1]), "Ann,Bo", scoreboard=Scoreboard(True, port=(port := free_port()))) as console:
    for script, path in ((STRAIGHT + "; menu; >Setup; >Wi-Fi", ""), ("menu; " + sys.argv[2], "owner")):
        console.do(script)
        urlopen(f"http://127.0.0.1:{port}/{path}").close()
        print([name for name in ("device.web.owner", "device.system.nmcli") if name in sys.modules])
"""


def test_nothing_of_it_loads_while_it_is_off_and_a_script_never_loads_the_wifi(tmp_path):
    loaded = run(sys.executable, "-c", _LOADED, tmp_path, PAIRING, cwd=ROOT).stdout.splitlines()
    assert loaded == ["[]", "['device.web.owner']"]
