"""Who gets in to the owner's page, and what the others are told."""

import asyncio
import json
import sys
import time
from dataclasses import replace

import pytest

from device.state.pairing import LIFETIME_HOURS
from device.web.owner.guards import MOST_FAILURES, digest
from device.web.owner.routes import TABS
from rig.owner import PAIRING, PhoneClient
from rig.programs import ROOT, run
from tests.device.guarding import always, first_status, guard, never

GUARDS, SITE = "device.web.owner.guards", "device.web.owner.site"
PHONES, ACTIONS = "device.ui.screens.phones", "device.ui.actions.pairing"
STATE, SET = "/owner/state/setup", "/owner/do/setup/set"
HOUR_S, DAY_S = 3600, 24 * 3600


def flips(console, phone, **headers):
    """The status of a change, and whether it was made."""
    return phone.request(SET, '{"name": "flipped", "value": true}', **headers).status, console.model.settings.flipped


def stranger(console):
    console.paired()
    return PhoneClient(console.port)


def status_between(console, client, server, token):
    """Hands the page a request, as the server would if it had come between these addresses."""
    headers = [(b"host", server.encode()), (b"authorization", f"Bearer {token}".encode())]
    scope = {"type": "http", "method": "GET", "path": STATE, "query_string": b"", "headers": headers}
    sent = asyncio.Queue()
    site = console.console.scoreboard.owner_site()
    asyncio.run(site({**scope, "client": (client, 1), "server": (server, 8080)}, None, sent.put))
    return sent.get_nowait()["status"]


def with_a_file_of_phones(owned, content):
    """A console that has been switched on with it, and the phone whose token is "secret"."""
    (owned().state / "phones.json").write_text(json.dumps(content))
    phone = PhoneClient((console := owned()).port)
    phone.token = "secret"
    return console, phone


@guard(f"{GUARDS}.is_among", always, on=(401, False), off=(200, True))
def test_a_stranger_changes_nothing(owned, mocker):
    return flips(console := owned(), stranger(console))


@guard(f"{GUARDS}.is_among", always, on={401}, off={200})
def test_a_stranger_reads_nothing(owned, mocker):
    phone = stranger(owned())
    paths = [*(f"state/{tab}" for tab in TABS), "download/farkle-health.txt"]
    return {phone.request(f"/owner/{path}").status for path in paths}


@guard(f"{GUARDS}.is_among", always, on={401}, off={100})
def test_the_body_of_a_stranger_is_not_read(owned, mocker):
    phone = stranger(owned())
    return {first_status(phone, path, 100) for path in (SET, "/owner/upload")}


@guard(f"{GUARDS}.is_among", always, on=401, off=200)
def test_a_token_counts_only_in_its_header(owned, mocker):
    token = (console := owned()).paired().token
    return PhoneClient(console.port).request(f"{STATE}?token={token}", Cookie=f"token={token}").status


@guard(f"{GUARDS}.is_own_host", always, on=(403, False), off=(200, True))
def test_another_name_for_the_console_is_refused_though_its_origin_matches(owned, mocker):
    return flips(console := owned(), console.paired(), Host="other.example", Origin="http://other.example")


def test_a_routers_name_for_the_console_gets_a_page_with_a_link_to_its_number(owned):
    answer = stranger(console := owned()).request("/owner", Host=f"farkle.lan:{console.port}")
    assert answer.status == 403
    assert f'<a href="{console.url}">'.encode() in answer.content


@guard(f"{SITE}.is_from_own_page", always, on=(403, False), off=(200, True))
def test_the_page_of_another_site_is_refused(owned, mocker):
    return flips(console := owned(), console.paired(), Origin="http://other.example")


@guard("device.state.wifi_state.WifiState.is_open_at", never, on=[403, 403, 403], off=[200, 200, 200])
def test_nothing_of_it_is_served_over_an_open_network(owned, mocker):
    phone = (console := owned().fit_radio()).paired()
    console.radio.join("Café", "")
    console.do("wait 3", PAIRING)
    return [phone.request("/owner").status, phone.request(STATE).status, phone.ask_to_pair().status]


def test_an_open_network_is_noticed_at_its_first_request_and_a_cable_is_still_served(owned):
    token = (console := owned().fit_radio()).paired().token
    console.radio.state = replace(console.radio.state, address="192.0.2.7", is_open=True)
    statuses = [status_between(console, "192.0.2.1", own, token) for own in ("192.0.2.7", "198.51.100.7")]
    assert statuses == [403, 200]


@guard(f"{ACTIONS}.is_inviting", always, on=403, off=200)
def test_pairing_must_be_opened_on_the_console(owned, mocker):
    return stranger(owned()).ask_to_pair().status


@guard(f"{ACTIONS}.is_inviting", always, on=[200, 403], off=[200, 200])
def test_one_phone_pairs_at_a_time(owned, mocker):
    console = owned().do(PAIRING)
    return [PhoneClient(console.port).ask_to_pair().status for _phone in range(2)]


def test_a_second_phone_leaves_the_first_paired(owned):
    console = owned()
    phones = [console.paired(), console.do("wait 3").paired()]
    owned()
    assert [phone.request(STATE).status for phone in phones] == [200, 200]


@guard(f"{PHONES}.PAIRING_MS", 10**9, on=404, off=200)
def test_the_invitation_runs_out(owned, mocker):
    return PhoneClient(owned(scoreboard=True).do(PAIRING, "wait 305").port).ask_to_pair().status


@guard(f"{PHONES}.ANSWER_MS", 10**9, on=0, off=1)
def test_the_question_runs_out(owned, mocker):
    PhoneClient((console := owned().do(PAIRING)).port).ask_to_pair()
    return len(console.do("wait 55; 6").model.phones)


@guard(f"{GUARDS}.is_among", always, on=[(409, False), (401, False)], off=[(200, True)] * 2)
def test_a_token_is_worthless_before_the_answer_and_after_a_no(owned, mocker):
    phone = stranger(console := owned())
    console.do(PAIRING)
    phone.ask_to_pair()
    return [flips(console, phone), flips(console.do("wait 3; bank"), phone)]


@guard(f"{GUARDS}.digest", str, on=False, off=True)
def test_no_token_is_stored(owned, mocker):
    token = (console := owned()).paired().token
    return any(token.encode() in path.read_bytes() for path in console.state.iterdir() if path.is_file())


@pytest.mark.parametrize("days", [-40, 40])
def test_the_calendar_has_no_say_in_who_is_paired(owned, mocker, days):
    phone = owned().paired()
    mocker.patch("time.time", return_value=time.time() + days * DAY_S)
    assert owned().model.phones[0].hours_left == LIFETIME_HOURS == 30 * 24
    assert phone.request(STATE).status == 200


def test_a_pairing_runs_out_with_the_hours_that_the_console_is_on_and_stays_out(owned, mocker):
    console, phone = with_a_file_of_phones(owned, {digest("secret"): 4})
    console.do(f"wait {HOUR_S + 61}")
    owned().do("wait 120")
    console = owned().do("wait 50")
    assert phone.request(STATE).status == 200
    console.do("wait 20")
    assert phone.request(STATE).status == 401
    mocker.patch("time.time", return_value=time.time() - 40 * DAY_S)
    owned()
    assert phone.request(STATE).status == 401


@pytest.mark.parametrize(("days_ago", "status"), [(29, 200), (-40, 200), (31, 401)])
def test_a_file_with_the_times_of_pairing_is_judged_by_the_calendar_once(owned, mocker, days_ago, status):
    _console, phone = with_a_file_of_phones(owned, [[digest("secret"), int(time.time()) - days_ago * DAY_S]])
    assert phone.request(STATE).status == status
    mocker.patch("time.time", return_value=time.time() - 20 * DAY_S)
    owned()
    assert phone.request(STATE).status == status


@pytest.mark.parametrize("choice", [">Phones and Wi-Fi; >Forget phones", ">Builder's tools; >Start afresh"])
def test_a_forgotten_phone_is_told_how_to_pair_even_after_a_restart(owned, choice):
    phone = (console := owned()).paired()
    console.do("wait 3; menu; >Setup", choice, "6")
    for _start in range(2):
        answer = phone.request(STATE)
        assert (answer.status, answer.json["error"].endswith("Pair a phone")) == (401, True)
        owned()


@guard(f"{GUARDS}.MOST_FAILURES", 1000, on=[429, 429, 401], off=[401, 403, 401])
def test_attempts_are_capped_for_a_minute(owned, mocker):
    phone, clock = stranger(owned()), mocker.patch(f"{GUARDS}.time", wraps=time)
    for _attempt in range(5):
        phone.request(STATE)
        phone.ask_to_pair()
    statuses = [phone.request(STATE).status, phone.ask_to_pair().status]
    clock.monotonic.return_value = time.monotonic() + 61
    return [*statuses, phone.request(STATE).status]


def test_a_strangers_failures_do_not_lock_the_owner_out(owned):
    token = (console := owned()).paired().token
    failures = [status_between(console, "192.0.2.2", "127.0.0.1", "wrong") for _attempt in range(MOST_FAILURES + 1)]
    assert (failures[-1], status_between(console, "192.0.2.1", "127.0.0.1", token)) == (429, 200)


@guard("device.web.host.wants_page", always, on=(404, False), off=(200, True))
def test_until_pairing_is_chosen_the_page_only_says_how(owned, mocker):
    answer = PhoneClient(owned(scoreboard=True).port).request("/owner")
    assert b"Pair a phone" in answer.content
    return answer.status, b"<script" in answer.content


def test_a_paired_phone_lasts_a_restart_by_each_of_the_consoles_names_and_opens_no_scoreboard(owned, mocker):
    phone = owned().paired()
    owned()
    mocker.patch("socket.gethostname", return_value="Farkle")
    for name in ("farkle", "farkle.local", "127.0.0.1"):
        assert phone.request(STATE, Host=f"{name}:{phone.port}").status == 200
    assert {phone.request(path).status for path in ("/", "/scoreboard", "/events")} == {404}


@pytest.mark.parametrize("content", [b"", b"[1]", b"1", b'[["a", 1e999]]', b'{"a": 1e999}', b'{"a": []}', b"\xff"])
def test_a_damaged_file_of_phones_pairs_nobody(owned, content):
    (owned().state / "phones.json").write_bytes(content)
    assert owned().model.phones == ()


_LOADED = """
import sys
from pathlib import Path
from device.config.sections import Scoreboard
from rig.driver import STRAIGHT, Driver
from rig.programs import free_port
from urllib.request import urlopen

port = free_port()
with Driver(Path(sys.argv[1]), "Ann,Bo", scoreboard=True, config_scoreboard=Scoreboard(port=port)) as console:
    for script, path in ((STRAIGHT + "; menu; >Setup; >Phones and Wi-Fi; >Wi-Fi", ""), (sys.argv[2], "owner")):
        console.do(script)
        urlopen(f"http://127.0.0.1:{port}/{path}").close()
        print([name for name in ("device.web.owner", "device.system.nmcli") if name in sys.modules])
"""


def test_nothing_of_it_loads_while_it_is_off_and_a_script_never_loads_the_wifi(tmp_path):
    loaded = run(sys.executable, "-c", _LOADED, tmp_path, PAIRING, cwd=ROOT).stdout.splitlines()
    assert loaded == ["[]", "['device.web.owner']"]
