"""Measures the figures in docs/development/performance.md. Each comparison is made within one run.

Usage: python -m tools.benchmark [start] [press] [idle] [viewers] [owner] [book] [storage] [solver]
"""

import compileall
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from itertools import cycle, pairwise
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from device.saves import database, schema
from device.saves.files import FILE_NAME
from device.saves.phones_file import write_phones
from device.saves.queries import free_game_id, last_finished, write_game
from device.saves.records import read_report
from device.state.messages import SaveGame
from device.state.pairing import Phone
from device.state.rankings import When
from device.thinking.win_tables import WinTables
from device.web.owner.guards import digest
from device.web.owner.routes import TABS
from farkle import PRESETS, Bank, History, Player, Roll, best_pick, new_game
from farkle.advice import Situation, Standing
from farkle.strategy import Advisor, solve_duel
from rig import plain_solver
from rig.owner import PhoneClient
from rig.pretend_pi import LEDS, PretendPi
from rig.programs import FARKLE, ROOT, free_port, resident_mb

STOCK = [sys.executable, str(ROOT / "rig/stock_app.py")]
THROW = (1, 4, 4, 2, 4, 5)
PICKS = "1623553261" * 3  # five dice picked and put back, through valid and invalid picks
STATUS_CHECK_BYTES = 3  # once a second, whatever is pressed
BEFORE_ANY_BANNER_S = 0.115  # a combination is named after 120 ms
STARTS = 41  # one start varies by a fifth
IDLE_SECONDS = 16  # two refreshes
NAMES = [f"Name {number}" for number in range(1, 13)]


def save(folder, history):
    """As the latest game of the latest evening."""
    folder.mkdir(exist_ok=True)
    with database.writing(folder / FILE_NAME) as db:
        when = When(max(last_finished(db, "evening"), 1), max(last_finished(db, "season"), 1))
        write_game(db, SaveGame(free_game_id(db), history, when=when))


def console(pi, players=("Ann", "Bo"), config=""):
    """The command for a console that resumes just after a known throw."""
    save(pi.root / "state", History(new_game(players)).play(Roll(THROW)))
    (pi.root / "config.toml").write_text(config)
    return [FARKLE, "run", "--state", str(pi.root / "state"), "--config", str(pi.root / "config.toml")]


def serving_console(pi, port):
    """With the pages on, and the coach, so that the solver is loaded too."""
    config = f'[scoreboard]\nenabled = true\nhost = "127.0.0.1"\nport = {port}\n'
    return console(pi, [Player("Ann", coach=True), Player("Hal", "expert")], config)


def first_frame_ms(pi, command):
    """Until the last of the pixels or, if they were sent in the dark, the contrast that goes with lighting them."""
    started = time.monotonic()
    pi.start(*command)
    time.sleep(0.8)  # polling for the picture would compete for the processor
    pi.wait_for_picture()
    pi.read_log()
    return 1000 * (max(when for when, size in pi.bus if size > STATUS_CHECK_BYTES) - started)


def medians(samples):
    return [median(column) for column in zip(*samples, strict=True)]


def picks(pi):
    """Medians of: press to LED, press to the last byte of the first change on the panel, and its bytes."""
    found = []
    for die in PICKS:
        pi.read_log()
        transfers = len(pi.bus)
        pressed = pi.press(die, seconds=0.07)
        pi.read_log()
        led = next(when for when, pin, _ in pi.outputs if when > pressed and pin == LEDS[int(die) - 1])
        sent = [(when, size) for when, size in pi.bus[transfers:] if when < pressed + BEFORE_ANY_BANNER_S]
        drawn = max(when for when, size in sent if size > STATUS_CHECK_BYTES)
        found.append((1000 * (led - pressed), 1000 * (drawn - pressed), sum(size for _, size in sent)))
    return medians(found), max(row[2] for row in found)


def threads(pid):
    """Each thread's seconds on a processor, and how often it has been woken."""
    rows = (task.joinpath("schedstat").read_text().split() for task in Path(f"/proc/{pid}/task").iterdir())
    return [(int(running_ns) / 1e9, int(wakings)) for running_ns, _waiting_ns, wakings in rows]


def compare(names, ours, baseline):
    for name, mine, theirs in zip(names, ours, baseline, strict=True):
        print(f"  {name:<28}{mine:9.1f} against {theirs:7.1f}   ratio {mine / theirs:.2f}")


def one_start(pi, command):
    first_frame_ms(pi, command)
    typical, most = picks(pi)
    return [*typical, most, resident_mb(pi.process.pid)]


def idle():
    print(f"Untouched for {IDLE_SECONDS} s")
    for name in ("farkle run", "stock"):
        with PretendPi() as pi:
            first_frame_ms(pi, STOCK if name == "stock" else console(pi))
            time.sleep(8)  # until the saves have been checked
            pi.read_log()
            transfers, before = len(pi.bus), threads(pi.process.pid)
            time.sleep(IDLE_SECONDS)
            pi.read_log()
            # lgpio's threads have no names, but the one that polls wakes hundreds of times more often than any other.
            (wakings, polling), *others = sorted(
                (
                    ((now[1] - then[1]) / IDLE_SECONDS, (now[0] - then[0]) / IDLE_SECONDS)
                    for now, then in zip(threads(pi.process.pid), before, strict=True)
                ),
                reverse=True,
            )
            sent = sum(size for _, size in pi.bus[transfers:]) / IDLE_SECONDS
        print(
            f"  {name}: lgpio's polling wakes {wakings:.0f} times a second and takes {polling:.2%} of a core;", end=""
        )
        print(f" all other threads {sum(share for _, share in others):.2%}; {sent:.0f} bytes a second on the bus")


def start():
    for controller in ("ssd1306", "sh1106"):
        with PretendPi(controller=controller) as pi:
            commands, times = (console(pi), [*STOCK, controller]), []
            for command in commands * STARTS:  # in turn, so that a slow spell of the machine falls on both
                times.append(first_frame_ms(pi, command))
                pi.power_cycle()
        print(f"{controller} at 400 kHz, against the stock app")
        compare(["first frame, ms"], [median(times[::2])], [median(times[1::2])])


def press():
    names = ["press to LED, ms", "press to panel, ms", "bytes", "bytes, worst", "resident MB"]
    for controller in ("ssd1306", "sh1106"):
        ours, stock = [], []
        for _ in range(7):  # in turn
            with PretendPi(controller=controller) as pi:
                ours.append(one_start(pi, console(pi)))
            with PretendPi(controller=controller) as pi:
                stock.append(one_start(pi, [*STOCK, controller]))
        print(f"{controller} at 400 kHz, against the stock app")
        compare(names, medians(ours), medians(stock))


def viewer(port, stalled):
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024 if stalled else 65536)
    connection.connect(("127.0.0.1", port))
    connection.sendall(b"GET /events HTTP/1.1\r\nHost: farkle\r\n\r\n")
    return connection


def viewers():
    port, arrivals = free_port(), []

    def drain(connection, log):
        with suppress(OSError):
            while data := connection.recv(65536):
                if b"data: {" in data:
                    log.append(time.monotonic())

    with PretendPi() as pi, ExitStack() as stack:
        first_frame_ms(pi, serving_console(pi, port))
        time.sleep(2)
        alone = picks(pi)[0]
        for index in range(50):
            connection = stack.enter_context(viewer(port, stalled=index < 15))
            if index >= 15:
                threading.Thread(target=drain, args=(connection, arrivals if index == 49 else []), daemon=True).start()
        time.sleep(1)
        memory = resident_mb(pi.process.pid)
        crowded = [picks(pi)[0] for _ in range(5)][-1]  # by the last round the stalled viewers' buffers are full
        presses = [pi.press("1") for _ in range(20)]
        follows = [1000 * (min(when for when in arrivals if when > pressed) - pressed) for pressed in presses]
        print("50 viewers, 15 of them stalled, against none; the coach is on")
        compare(["press to LED, ms", "press to panel, ms"], crowded[:2], alone[:2])
        print(f"  press to the last viewer: median {median(follows):.1f} ms, worst {max(follows):.1f} ms")
        print(f"  resident MB: {memory:.1f} on connecting, {resident_mb(pi.process.pid):.1f} after 170 presses")


def owner():
    port = free_port()
    phone, is_done = PhoneClient(port), threading.Event()
    phone.token = "paired"

    def browse():
        """A tab every quarter of a second, which is four times as often as the page asks."""
        for tab in cycle(TABS):
            assert phone.state(tab)
            if is_done.wait(0.25):
                return

    with PretendPi() as pi, ThreadPoolExecutor() as pool:
        command = serving_console(pi, port)
        write_phones(pi.root / "state", (Phone(digest(phone.token)),))
        first_frame_ms(pi, command)
        time.sleep(2)
        alone, in_use = [], []
        for _ in range(3):  # in turn
            alone.append(picks(pi)[0])
            is_done.clear()
            browsing = pool.submit(browse)
            in_use.append(picks(pi)[0])
            is_done.set()
            browsing.result()
        print("The owner's page in use, against no viewer; the coach is on")
        compare(["press to LED, ms", "press to panel, ms"], medians(in_use)[:2], medians(alone)[:2])
        print(f"  resident MB: {resident_mb(pi.process.pid, 'VmHWM'):.1f} at the peak")


def played(rng, names):
    history = History(new_game(names))
    while not (game := history.game).is_over:
        keep = game.turn.positions(best_pick(game.turn.throw))
        left = len(game.turn.in_play) - len(keep)
        action = Roll(tuple(rng.choices(range(1, 7), k=left or 6)), keep)
        history = history.play(Bank(keep) if keep and game.turn.at_stake >= 500 else action)
    return history


def fill(folder, games, count):
    """Copies of these games, as rows: to save each would take minutes. In format 1, which has the most to migrate."""
    with database.writing(sample := folder.with_suffix(".db")) as db:
        for number, history in enumerate(games, 1):
            write_game(db, SaveGame(number, history))
    folder.mkdir()
    with closing(sqlite3.connect(shutil.copy(ROOT / "tests/fixtures/format-1.db", folder / FILE_NAME))) as db, db:
        db.execute("ATTACH ? AS sample", [str(sample)])
        db.execute("DELETE FROM settings")
        for table in ("games", "actions", "results"):
            game, *others = schema.columns(db, table)
            db.execute(f"DELETE FROM {table}")
            db.executemany(
                f"INSERT INTO {table} SELECT {game} + ?, {', '.join(others)} FROM sample.{table}",
                [[shift] for shift in range(0, count, len(games))],
            )


def watched_start(folder, until=lambda: True):
    """Seconds and peak MB until a console is ready and `until` holds, and the longest that systemd hears nothing."""
    with PretendPi() as pi, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(address := str(pi.root / "notify"))
        systemd.settimeout(60)
        pi.start(FARKLE, "run", "--state", str(folder), NOTIFY_SOCKET=address, WATCHDOG_USEC="150000")
        started, heard, is_ready = time.monotonic(), [], False
        while not (is_ready and until()):
            is_ready |= systemd.recv(100) == b"READY=1"
            heard.append(time.monotonic())
        silence = max(later - earlier for earlier, later in pairwise(heard))
        return heard[-1] - started, resident_mb(pi.process.pid, "VmHWM"), silence


class Finished(NamedTuple):
    seconds: float
    processor_seconds: float
    peak_mb: float
    printed: str


def watched_command(*words):
    before, peak = os.times(), 0
    process = subprocess.Popen([FARKLE, *words], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    while process.poll() is None:
        with suppress(OSError, StopIteration):
            peak = resident_mb(process.pid, "VmHWM")
        time.sleep(0.01)
    _, _, user, system, elapsed = (now - then for now, then in zip(os.times(), before, strict=True))
    if process.returncode and words[0] != "doctor":  # which finds no Pi
        raise subprocess.CalledProcessError(process.returncode, words)
    return Finished(elapsed, user + system, peak, process.communicate()[0])


def everyday(folder):
    """Milliseconds for the first frame, a throw with its save, the screens of the book, and each kind of stats."""

    def drawn_ms(button):
        time.sleep(0.6)
        pi.read_log()
        transfers, pressed = len(pi.bus), pi.press(button, seconds=0.07)
        for _look in range(20):
            time.sleep(0.5)
            pi.read_log()
            if drawn := [when for when, size in pi.bus[transfers:] if size > STATUS_CHECK_BYTES]:
                return 1000 * (drawn[0] - pressed)
        raise TimeoutError(f"nothing was drawn after {button}")

    save(folder, History(new_game(NAMES)))
    with PretendPi() as pi:
        times = [first_frame_ms(pi, [FARKLE, "run", "--state", str(folder)]), drawn_ms("roll")]
        time.sleep(2)
        for down in (True, False):  # the menu
            pi.set_button("roll", down)
            pi.set_button("bank", down)
            time.sleep(0.6)
        pi.press("1")  # Scores
        times += map(drawn_ms, "422")  # Past games, its latest evening, and that evening's first game
        for button in ("bank", "bank", "bank", "roll"):
            drawn_ms(button)
        times.append(drawn_ms("2"))  # Records
    with database.reading(folder / FILE_NAME) as db:
        started = time.process_time()
        read_report(db, When(last_finished(db, "evening"), last_finished(db, "season")))
        times.append(1000 * (time.process_time() - started))
    stats = [watched_command("stats", "--state", folder, *flag) for flag in ([], ["--evening"], ["--season"])]
    return [*times, *(1000 * each.seconds for each in stats), 1000 * stats[0].processor_seconds]


def ten_games():
    rng = Random(1)
    return [played(rng, rng.sample(NAMES, len(NAMES))) for _ in range(10)]


def book():
    with tempfile.TemporaryDirectory() as root:
        folders = {count: Path(root, str(count)) for count in (10_000, 10)}
        for count, folder in folders.items():
            fill(folder, ten_games(), count)
            with database.writing(folder / FILE_NAME) as db:  # five games to an evening, and 500 to a season
                db.execute("UPDATE games SET evening = (id + 4) / 5, season = (id + 499) / 500")
        rounds = [[everyday(folder) for folder in folders.values()] for _ in range(9)]  # in turn
    print("10,000 twelve-player games against 10")
    labels = ["first frame", "Roll to panel", "Past games", "one evening", "one game", "Records screen"]
    labels += ["records, processor", "stats", "stats --evening", "stats --season", "stats, processor"]
    compare([f"{label}, ms" for label in labels], *map(medians, zip(*rounds, strict=True)))


def storage():
    with tempfile.TemporaryDirectory() as root:
        many, copy = Path(root, "many"), Path(root, "copy")
        fill(many, ten_games(), 10_000)
        path = many / FILE_NAME
        print(f"10,000 twelve-player games, {path.stat().st_size / 1e6:.0f} MB (SQLite {sqlite3.sqlite_version})")
        watched = "  {:<12}{:6.1f} s, peak {:.0f} MB, at most {:.2f} s between words to the watchdog"
        print(watched.format("migration", *watched_start(many)))
        for words in (["backup", copy], ["restore", copy], ["doctor"], ["export", "--output", copy]):
            done = watched_command(*words, "--state", many)
            print(f"  {words[0]:<12}{done.processor_seconds:6.1f} s of a processor, peak {done.peak_mb:.0f} MB")
        with path.open("r+b") as file:
            file.seek(path.stat().st_size // 8192 * 4096)
            file.write(bytes(512))
        print(watched.format("repair", *watched_start(many, path.with_suffix(".db.damaged-1").exists)))


def solver():
    print("The solver against the plain one, on one core")
    for name in ("simple", "classic"):
        seconds, tables = [], []
        for solve in (solve_duel, plain_solver.solve):
            started = time.perf_counter()
            tables.append(solve(PRESETS[name]))
            seconds.append(time.perf_counter() - started)
        compare([f"{name}, s"], seconds[:1], seconds[1:])
        print(f"  {'':<28}largest difference {abs(tables[0] - tables[1]).max():.1e}")
    with tempfile.TemporaryDirectory() as folder:
        advisor, rng = Advisor(WinTables(Path(folder)).find), Random(1)
        for rivals in (1, 3):
            times = []
            for _ in range(200):
                me, *others = (Standing(rng.randrange(500, 10_000, 50), True) for _ in range(rivals + 1))
                started = time.perf_counter()
                advisor.best_chance(Situation(PRESETS["classic"], me, tuple(others))).best_move(THROW)
                times.append(1000 * (time.perf_counter() - started))
            first, *rest = times
            print(f"  advice for {rivals + 1}, ms: first {first:.0f}, median {median(rest):.1f}, worst {max(rest):.1f}")
        for name in PRESETS:
            done = watched_command("solve", "--rules", name, "--state", folder)
            print(f"  farkle solve --rules {name}: {done.printed.splitlines()[-1]}, peak {done.peak_mb:.0f} MB")


if __name__ == "__main__":
    for package in ("farkle", "farkle_tables", "device", "rig"):  # as the installer and pip do
        compileall.compile_dir(ROOT / package, quiet=1)
    parts = {part.__name__: part for part in (start, press, idle, viewers, owner, book, storage, solver)}
    for chosen in sys.argv[1:] or parts:
        parts[chosen]()
