import asyncio
import json
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from urllib.error import HTTPError, URLError
from urllib.request import urlopen

import pytest
from wsproto import ConnectionType, WSConnection
from wsproto.events import Request

from device.config.sections import Scoreboard
from device.web.feed import Feed
from device.web.server import MOST_CONNECTIONS
from device.web.streams import MOST_VIEWERS
from rig.browser import fetch
from rig.driver import STRAIGHT
from rig.programs import eventually, free_port
from rig.scenes import PHONES


@pytest.fixture
def port():
    return free_port()


@pytest.fixture
def url(port):
    return f"http://127.0.0.1:{port}/"


def connect(port, request=b"GET /events HTTP/1.1\r\nHost: farkle\r\n\r\n"):
    connection = socket.socket()
    connection.settimeout(20)
    # Made smaller after connecting, it would drop what the window had promised to take, and TCP would back off.
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 32 * 1024)
    connection.connect(("127.0.0.1", port))
    connection.sendall(request)
    return connection


def upgrade(port, path="/events", origin=None):
    """Asks for a WebSocket, as a page does."""
    origin = origin or f"http://127.0.0.1:{port}"
    request = Request(f"127.0.0.1:{port}", path, extra_headers=[(b"Origin", origin.encode())])
    return connect(port, WSConnection(ConnectionType.CLIENT).send(request))


def answers(url):
    try:
        return bool(fetch(url))
    except (URLError, ConnectionError):
        return False


def test_off_until_switched_on_and_remembered(switch_on, port, url):
    console = switch_on("Ann", config_scoreboard=Scoreboard(port=port))
    assert not answers(url)
    console.do(PHONES, ">Scoreboard").says("127.0.0.1", f":{port}")
    assert answers(url)
    console.do("bank; >Scoreboard")
    eventually(lambda: not answers(url))
    console.do(">Scoreboard")
    switch_on(config_scoreboard=Scoreboard(port=port)).do(PHONES).says("Scoreboard on")


def test_it_is_read_only_and_has_a_content_security_policy(switch_on, port, url):
    switch_on("Ann", scoreboard=True, config_scoreboard=Scoreboard(port=port))
    with urlopen(url) as page:
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    for path, method in [("", "POST"), ("events", "POST"), ("buttons/roll/down", "POST"), ("simulator.js", "GET")]:
        with pytest.raises(HTTPError, match=r"40[45]"):
            fetch(url + path, method)


def test_the_page_is_at_both_addresses(switch_on, port, url):
    switch_on("Ann", scoreboard=True, config_scoreboard=Scoreboard(port=port))
    assert fetch(url) == fetch(f"{url}scoreboard")


def test_only_its_own_page_may_open_a_websocket(switch_on, port):
    switch_on("Ann", scoreboard=True, config_scoreboard=Scoreboard(port=port))
    with upgrade(port) as own, upgrade(port, origin="http://elsewhere.example") as foreign:
        assert (own.recv(12), foreign.recv(12)) == (b"HTTP/1.1 101", b"HTTP/1.1 403")


@pytest.mark.parametrize("view", [connect, upgrade])
def test_a_stalled_viewer_holds_up_nobody_and_has_nothing_queued(switch_on, port, url, view, mocker):
    mocker.patch("device.web.network._STALLED_MS", 3_600_000)  # on a busy machine the presses take more than its 30 s
    console = switch_on("Ann", scoreboard=True, config_scoreboard=Scoreboard(port=port)).do("dice 1 5 2 3 4 4; roll")
    with view(port) as stalled, urlopen(f"{url}events", timeout=20) as live:
        turns = (json.loads(line[6:])["turn"] for line in live if line.startswith(b"data: {"))
        for press in range(300):
            assert next(turns) == 100 * (press % 2)
            console.do("1")
        console.do("2")
        backlog = b""
        while b'"turn":50,' not in backlog:
            backlog += (data := stalled.recv(65536))
            assert data, "it was dropped"
        assert backlog.count(b'"turn":') < 150


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has TCP_USER_TIMEOUT")
@pytest.mark.parametrize("view", [connect, upgrade])
def test_a_viewer_that_stays_stalled_loses_its_place(switch_on, port, view, mocker):
    mocker.patch("device.web.network._STALLED_MS", 500)
    mocker.patch("device.web.streams.MOST_VIEWERS", 1)
    console = switch_on("Ann", scoreboard=True, config_scoreboard=Scoreboard(port=port)).do("dice 1 5 2 3 4 4; roll")

    def another_is_admitted():
        console.do("1")
        with connect(port) as other:
            return other.recv(12) == b"HTTP/1.1 200"

    with view(port) as stalled:
        assert stalled.recv(12) in (b"HTTP/1.1 101", b"HTTP/1.1 200")
        assert not another_is_admitted()
        eventually(another_is_admitted, seconds=120)


def test_viewers_past_the_limit_are_refused_until_one_leaves(switch_on, port, url):
    switch_on("Ann", scoreboard=True, config_scoreboard=Scoreboard(port=port))
    with ExitStack() as stack:
        viewers = [stack.enter_context(view(port)) for view in (upgrade, connect) * (MOST_VIEWERS // 2)]
        assert {viewer.recv(12) for viewer in viewers} == {b"HTTP/1.1 101", b"HTTP/1.1 200"}
        assert {stack.enter_context(view(port)).recv(12) for view in (upgrade, connect)} == {b"HTTP/1.1 503"}
        for leaving in viewers[:2]:
            leaving.close()
            eventually(lambda: stack.enter_context(connect(port)).recv(12) == b"HTTP/1.1 200")


def test_silent_connections_are_limited_and_dropped(switch_on, port, url, mocker):
    mocker.patch("device.web.server._IDLE_SECONDS", 2)
    console = switch_on("Ann", scoreboard=True, config_scoreboard=Scoreboard(port=port))
    with ExitStack() as stack:
        viewers = [stack.enter_context(view(port)) for view in (upgrade, connect)]
        unfinished = stack.enter_context(connect(port, b"GET / HTTP/1.1\r\n"))
        silent = [stack.enter_context(connect(port, b"")) for _ in range(MOST_CONNECTIONS - 2)]
        assert (silent[-1].recv(12), silent[-2].recv(12), unfinished.recv(12)) == (b"HTTP/1.1 503", b"", b"")
        console.do(STRAIGHT)
        for viewer in viewers:
            assert any(b'"score":1500' in data for data in iter(partial(viewer.recv, 65536), b""))
        assert answers(url)


def test_a_busy_port_is_reported_and_tried_again(switch_on, port, url):
    with socket.create_server(("127.0.0.1", port)):
        console = switch_on("Ann", scoreboard=True, config_scoreboard=Scoreboard(port=port)).says(
            f"Port {port} is busy"
        )
        console.do(STRAIGHT).shows(scores={"Ann": 1500}).do(PHONES, ">Address").says("Not running")
        console.do("menu; bank")
    console.do("wait 5")
    assert answers(url)


def test_no_network_is_reported_until_there_is_one(switch_on, port, mocker):
    from device.web import network

    mocker.patch.object(network, "listen", lambda host, port, listen=network.listen: listen("127.0.0.1", port))
    address = mocker.patch.object(network, "local_address", return_value=None)
    console = (
        switch_on("Ann", config_scoreboard=Scoreboard("0.0.0.0", port)).do(PHONES, ">Scoreboard").says("No network")
    )
    address.return_value = "192.0.2.7"
    console.do("wait 2").says("192.0.2.7")


def test_a_server_fault_is_reported_and_play_goes_on(switch_on, port, mocker):
    mocker.patch("uvicorn.Server.serve", side_effect=RuntimeError("broken"))
    console = switch_on("Ann", scoreboard=True, config_scoreboard=Scoreboard(port=port))
    eventually(lambda: "The server failed" in console.do("wait 0.01").text)
    console.do(STRAIGHT).shows(scores={"Ann": 1500})


def test_a_feed_that_is_woken_with_no_news_still_beats(mocker):
    mocker.patch("device.web.feed.HEARTBEAT_SECONDS", 0.2)

    async def listen(feed):
        values = feed.values()
        heard = [await anext(values)]
        for _beat in range(2):
            coming = asyncio.ensure_future(anext(values))
            while not (await asyncio.wait([coming], timeout=0.01))[0]:
                feed.changed()
            heard.append(coming.result())
        return heard

    with ThreadPoolExecutor() as thread:  # the browser's tests leave an event loop running on this one
        assert thread.submit(asyncio.run, asyncio.wait_for(listen(Feed(dict)), 10)).result() == ["{}", None, None]
