"""Keeps the last few crashes beside the games, because a Pi's journal is lost with the power."""

import faulthandler
import os
import re
import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple, TextIO

from device.errors import UserError
from farkle import __version__

FOLDER_NAME = "crashes"
MOST_CRASHES = 5
MOST_BYTES = 16_000

_DUMP_NAME = ".dump"
_MOST_DUMP_CHARACTERS = 1_000_000
"""The main thread comes last, so a long dump is read to its end."""
_SUMMARY_CHARACTERS = 160
_WATCHDOG = "Fatal Python error: Aborted"


class Crash(NamedTuple):
    path: Path
    last_seen: datetime
    summary: str


def read_crashes(state: Path) -> list[Crash]:
    """The newest first."""
    crashes = []
    for path in _files(state / FOLDER_NAME):
        with suppress(OSError), path.open(encoding="utf-8", errors="replace") as file:
            summary = file.readline(_SUMMARY_CHARACTERS).strip()
            crashes.append(Crash(path, datetime.fromtimestamp(path.stat().st_mtime), summary))
    return crashes


@contextmanager
def recording(state: Path) -> Iterator[None]:
    """Records an exception that escapes. A fatal signal, such as the watchdog's, leaves a dump for the next start."""
    folder = state / FOLDER_NAME
    with ExitStack() as stack:
        with suppress(OSError):  # play goes on, whatever the disk does
            folder.mkdir(parents=True, exist_ok=True)
            dump = stack.enter_context((folder / _DUMP_NAME).open("a+", encoding="utf-8", errors="replace"))
            stack.enter_context(_dumping(dump))
            dump.seek(0)
            if stacks := dump.read(_MOST_DUMP_CHARACTERS):
                dump.truncate(0)
                cause = stacks.partition("\n")[0].replace(_WATCHDOG, "Aborted, as when the watchdog ends a hang")
                _record(folder, cause, re.sub(r" 0x[0-9a-f]+", "", stacks))  # threads' addresses differ each time
        try:
            yield
        except UserError:  # the panel and `doctor` explain it for as long as it lasts
            raise
        except Exception as error:
            with suppress(OSError):
                _record(folder, f"{type(error).__name__}: {error}", traceback.format_exc())
            raise


@contextmanager
def _dumping(dump: TextIO) -> Iterator[None]:
    """Reading the stack of a thread that is running can break off, so an abort is dumped in two steps.

    The thread that gets the signal dumps itself at once. That is the main one if it is stuck outside Python. Then
    faulthandler passes the signal on, and the main thread dumps them all, holding the lock that keeps them still.
    """

    def dump_every_thread(*_: object) -> None:
        faulthandler.dump_traceback(dump, all_threads=True)
        signal.signal(signal.SIGABRT, signal.SIG_DFL)
        os.abort()

    before = signal.signal(signal.SIGABRT, dump_every_thread)
    faulthandler.enable(dump, all_threads=False)
    try:
        yield
    finally:
        faulthandler.disable()
        signal.signal(signal.SIGABRT, before or signal.SIG_DFL)


def _record(folder: Path, cause: str, details: str) -> None:
    summary = " ".join(cause.split())[:_SUMMARY_CHARACTERS]
    head = f"{summary}\nfarkle {__version__}, Python {sys.version.split()[0]}\n\n".encode(errors="replace")
    report = head + details.encode(errors="replace")[len(head) - MOST_BYTES :]
    earlier = _files(folder)
    if earlier and earlier[0].read_bytes() == report:  # a crash that repeats must not push out the ones before it
        earlier[0].touch()
        return
    with (folder / f"{int(earlier[0].stem) + 1 if earlier else 1}.txt").open("wb") as file:
        file.write(report)
        file.flush()
        os.fsync(file.fileno())  # pulling the plug is what people do next
    for path in earlier[MOST_CRASHES - 1 :]:
        path.unlink()


def _files(folder: Path) -> list[Path]:
    """Numbered, the newest first. A Pi's clock can go backwards, so it cannot order them."""
    numbered = [path for path in folder.glob("*.txt") if path.stem.isdecimal()]
    return sorted(numbered, key=lambda path: -int(path.stem))
