import json
import socket
from contextlib import ExitStack
from urllib.error import HTTPError, URLError
from urllib.request import urlopen

import pytest

from device.config.load import Scoreboard
from device.web.server import MOST_CONNECTIONS
from device.web.sites import MOST_VIEWERS
from tests.browser import fetch
from tests.programs import eventually, free_port
from tests.table import STRAIGHT


@pytest.fixture
def port():
    return free_port()


@pytest.fixture
def url(port):
    return f"http://127.0.0.1:{port}/"


def connect(port, request=b"GET /events HTTP/1.1\r\nHost: farkle\r\n\r\n"):
    connection = socket.create_connection(("127.0.0.1", port), timeout=20)
    connection.sendall(request)
    return connection


def answers(url):
    try:
        return bool(fetch(url))
    except (URLError, ConnectionError):
        return False


def test_off_until_switched_on_and_remembered(table, port, url):
    console = table("Ann", scoreboard=Scoreboard(port=port))
    assert not answers(url)
    console.do("menu; >Setup; >Scoreboard").says("127.0.0.1", f":{port}")
    assert answers(url)
    console.do("bank; >Scoreboard")
    eventually(lambda: not answers(url))
    console.do(">Scoreboard")
    table(scoreboard=Scoreboard(port=port)).do("menu; >Setup").says("Scoreboard on")


def test_it_is_read_only_and_has_a_content_security_policy(table, port, url):
    table("Ann", scoreboard=Scoreboard(True, port=port))
    with urlopen(url) as page:
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    for path, method in [("", "POST"), ("events", "POST"), ("buttons/roll/down", "POST"), ("simulator.js", "GET")]:
        with pytest.raises(HTTPError, match=r"40[45]"):
            fetch(url + path, method)


def test_a_stalled_viewer_holds_up_nobody_and_has_nothing_queued(table, port, url):
    console = table("Ann", scoreboard=Scoreboard(True, port=port)).do("dice 1 5 2 3 4 4; roll")
    with connect(port) as stalled, urlopen(f"{url}events", timeout=20) as live:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        turns = (json.loads(line[6:])["turn"] for line in live if line.startswith(b"data: {"))
        for press in range(300):
            assert next(turns) == 100 * (press % 2)
            console.do("1")
        connections = console.console.scoreboard._server.server_state.connections
        assert 0 < max(connection.transport.get_write_buffer_size() for connection in connections) < 32 * 1024


def test_viewers_past_the_limit_are_refused_until_one_leaves(table, port, url):
    table("Ann", scoreboard=Scoreboard(True, port=port))
    with ExitStack() as stack:
        viewers = [stack.enter_context(connect(port)) for _ in range(MOST_VIEWERS)]
        assert {viewer.recv(12) for viewer in viewers} == {b"HTTP/1.1 200"}
        assert stack.enter_context(connect(port)).recv(12) == b"HTTP/1.1 503"
        viewers[0].close()
        eventually(lambda: stack.enter_context(connect(port)).recv(12) == b"HTTP/1.1 200")


def test_silent_connections_are_limited_and_dropped(table, port, url, mocker):
    mocker.patch("device.web.server._IDLE_SECONDS", 2)
    table("Ann", scoreboard=Scoreboard(True, port=port))
    with ExitStack() as stack:
        silent = [stack.enter_context(connect(port, b"")) for _ in range(MOST_CONNECTIONS + 1)]
        assert (silent[-1].recv(12), silent[0].recv(12)) == (b"HTTP/1.1 503", b"")


def test_a_busy_port_is_reported_and_tried_again(table, port, url):
    with socket.create_server(("127.0.0.1", port)):
        console = table("Ann", scoreboard=Scoreboard(True, port=port)).says(f"Port {port} is busy")
        console.do(STRAIGHT).shows(scores={"Ann": 1500}).do("menu; >Setup; >Address").says("Not running")
        console.do("menu; bank")
    console.do("wait 5")
    assert answers(url)


def test_no_network_is_reported_until_there_is_one(table, port, mocker):
    from device.web import network

    mocker.patch.object(network, "listen", lambda host, port, listen=network.listen: listen("127.0.0.1", port))
    address = mocker.patch.object(network, "local_address", return_value=None)
    console = (
        table("Ann", scoreboard=Scoreboard(False, "0.0.0.0", port)).do("menu; >Setup; >Scoreboard").says("No network")
    )
    address.return_value = "192.0.2.7"
    console.do("wait 2").says("192.0.2.7")


def test_a_server_fault_is_reported_and_play_goes_on(table, port, mocker):
    mocker.patch("device.web.server.Server.main_loop", side_effect=RuntimeError("broken"))
    console = table("Ann", scoreboard=Scoreboard(True, port=port))
    eventually(lambda: "The server failed" in console.do("wait 0.01").text)
    console.do(STRAIGHT).shows(scores={"Ann": 1500})
