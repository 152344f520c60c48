"""Who gets in to the owner's page. Each guard is also switched off, to show its need."""

import sys
import time

import pytest

from device.web.owner.routes import TABS
from rig.owner import PAIRING, PhoneClient
from rig.programs import ROOT, run
from tests.device.guarding import always, first_status, guard

OWNER = "device.web.owner"
PHONES = "device.ui.screens.phones"
SETTINGS = "/owner/do/setup/set"
DAY_S = 24 * 3600


def flips(console, phone, **headers):
    """The status of a change, and whether it was made."""
    return phone.request(
        SETTINGS, '{"name": "flipped", "value": true}', **headers
    ).status, console.model.settings.flipped


def stranger(console):
    console.paired()
    return PhoneClient(console.port)


@guard(f"{OWNER}.guards.is_among", always, on=(401, False), off=(200, True))
def test_a_stranger_changes_nothing(owned, mocker):
    return flips(console := owned(), stranger(console))


@guard(f"{OWNER}.guards.is_among", always, on={401}, off={200})
def test_a_stranger_reads_nothing(owned, mocker):
    phone = stranger(owned())
    paths = [*(f"state/{tab}" for tab in TABS), "download/farkle-backup.db"]
    return {phone.request(f"/owner/{path}").status for path in paths}


@guard(f"{OWNER}.guards.is_among", always, on={401}, off={100})
def test_the_body_of_a_stranger_is_not_read(owned, mocker):
    phone = stranger(owned())
    return {first_status(phone, path, 100) for path in (SETTINGS, "/owner/upload")}


@guard(f"{OWNER}.guards.is_among", always, on=401, off=200)
def test_a_token_counts_only_in_its_header(owned, mocker):
    token = (console := owned()).paired().token
    return PhoneClient(console.port).request(f"/owner/state/game?token={token}", Cookie=f"token={token}").status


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
        statuses.append(phone.request("/owner/state/game").status)
    return statuses


@guard(f"{PHONES}.forget_phones", lambda model: model, on=[404] * 4, off=[200] * 4)
def test_setup_and_starting_afresh_forget_the_phones_for_good(owned, mocker):
    statuses = []
    for choice in (">Phones; >Forget phones", ">Start afresh"):
        phone = (console := owned(scoreboard=True)).paired()
        console.do("wait 3; menu; >Setup", choice, "6")
        statuses.append(phone.request("/owner/state/game").status)
        owned(scoreboard=True)
        statuses.append(phone.request("/owner/state/game").status)
    return statuses


@guard(f"{OWNER}.guards.MOST_FAILURES", 1000, on=[429, 429, 401], off=[401, 403, 401])
def test_attempts_are_capped_for_a_minute(owned, mocker):
    phone, clock = stranger(owned()), mocker.patch(f"{OWNER}.guards.time", wraps=time)
    for _attempt in range(5):
        phone.request("/owner/state/game")
        phone.ask_to_pair()
    statuses = [phone.request("/owner/state/game").status, phone.ask_to_pair().status]
    clock.monotonic.return_value = time.monotonic() + 61
    return [*statuses, phone.request("/owner/state/game").status]


@guard("device.web.host.wants_page", always, on=404, off=200)
def test_there_is_no_page_until_pairing_is_chosen(owned, mocker):
    return PhoneClient(owned(scoreboard=True).port).request("/owner").status


def test_a_paired_phone_lasts_a_restart_by_each_of_the_consoles_names_and_opens_no_scoreboard(owned, mocker):
    phone = owned().paired()
    owned()
    mocker.patch("socket.gethostname", return_value="Farkle")
    for name in ("farkle", "farkle.local", "127.0.0.1"):
        assert phone.request("/owner/state/game", Host=f"{name}:{phone.port}").status == 200
    assert {phone.request(path).status for path in ("/", "/scoreboard", "/events")} == {404}


@pytest.mark.parametrize("content", [b"", b"[1]", b'[["a", 1e999]]', b'{"ab": 1}', b"\xff"])
def test_a_damaged_file_of_phones_pairs_nobody(switch_on, tmp_path, content):
    switch_on()
    (tmp_path / "state/phones.json").write_bytes(content)
    assert switch_on().model.phones == ()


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
