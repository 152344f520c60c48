"""Downloads and uploads."""

import asyncio
import json
import os
import secrets
import shutil
import subprocess
import sys
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, NamedTuple

from starlette.responses import Response, StreamingResponse

from device.config.load import Options
from device.locale import translate
from device.saves.files import FILE_NAME, SCRATCH_PREFIX
from device.system.crashes import read_crashes
from device.ui import outputs
from device.ui.actions import rules
from device.ui.content import wordings
from device.ui.model import Model
from device.web.owner import copying
from device.web.owner.copying import Holds
from device.web.owner.forms import Refused
from device.web.printed_card import printed_card
from device.web.sites import HEADERS
from farkle import __version__
from farkle.words import _, ngettext, pgettext

DOWNLOADS = BACKUP, GAMES, CARD, HEALTH = (
    "farkle-backup.db",
    "farkle-games.csv",
    "farkle-card.html",
    "farkle-health.txt",
)
MOST_UPLOAD_BYTES = 256_000_000
UPLOAD_KEPT_SECONDS = 600
_COPIES = 5
"""Of a backup, on the card at once while it is tried and restored, and one to spare for the game."""
_LONGEST_JOB_SECONDS = 600
_PIECE_BYTES = 64_000
_FARKLE = "import os, sys; os.nice(5); from device.cli.main import main; sys.exit(main())"
_BYTES = "application/octet-stream"

# Translators: What Excel expects between a CSV's columns. It is a semicolon wherever the comma marks decimals.
_SEPARATOR = pgettext("CSV", ",")
_NO_ROOM = _("The console's memory card is full, or cannot be written")


class Upload(NamedTuple):
    """A backup that has been checked, and waits for a yes."""

    name: str
    path: Path
    holds: Holds
    delete: Callable[[], None]


class Transfers:
    def __init__(self, options: Options) -> None:
        self._options, self._lock = options, threading.Lock()
        self._upload: Upload | None = None

    async def download(self, name: str, model: Model) -> Response:
        """The card and the health report need no room on the disk. Damaged saves give what can be read."""
        language = model.settings.language
        if name == CARD:
            return Response(printed_card(rules.in_force(model), language), 200, HEADERS, _BYTES)
        with self._alone():
            if name == HEALTH:
                return Response(await self._health(model), 200, HEADERS, _BYTES)
            with self._scratch() as folder:
                job, path = "csv" if name == GAMES else "backup", Path(folder, name)
                holds = await _copy(job, self._options.state / FILE_NAME, path, translate(_SEPARATOR, language))
                missing = json.dumps([translate(sentence, language) for sentence in damage(holds)])
                headers = {**HEADERS, "Content-Length": str(path.stat().st_size), "Farkle-Missing": missing}
                return StreamingResponse(_pieces(path.open("rb")), 200, headers, _BYTES)  # it outlives its folder

    async def receive(self, body: Callable[[int], AsyncIterator[bytes]]) -> Upload:
        """Keeps a sound copy of all that can be read, so that what is restored is what was described."""
        with self._alone(), ExitStack() as stack:
            if self._upload:
                self._upload.delete()
            folder = Path(stack.enter_context(self._scratch()))
            with (sent := folder / "sent.db").open("wb") as file:
                try:
                    async for piece in body(room_for_upload(folder)):
                        file.write(piece)
                except Refused:
                    raise Refused(
                        _("That file is too big, or the console's memory card is too full"), status=413
                    ) from None
            holds = await _copy("restore", sent, folder / "sound.db")
            sent.unlink()
            upload = self._upload = Upload(secrets.token_hex(8), folder / "sound.db", holds, stack.pop_all().close)
        asyncio.get_running_loop().call_later(UPLOAD_KEPT_SECONDS, self._drop, upload)
        return upload

    @contextmanager
    def taken(self, name: str) -> Iterator[Upload]:
        """It is deleted afterwards."""
        with self._alone():
            upload = self._upload
            if not (upload and upload.name == name and upload.path.exists()):
                raise Refused(_("The console no longer has that file. Choose it again"))
            self._upload = None
            try:
                yield upload
            finally:
                upload.delete()

    def _drop(self, upload: Upload) -> None:
        if upload is self._upload:
            upload.delete()

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """One file at a time, for a Pi Zero's memory."""
        if not self._lock.acquire(blocking=False):
            raise Refused(_("Another file is on its way. Try again in a minute"), status=503)
        try:
            yield
        except TimeoutError:
            raise Refused(_("That took too long. Try again"), status=408) from None
        except OSError:
            raise Refused(_NO_ROOM, status=507) from None
        finally:
            self._lock.release()

    def _scratch(self) -> TemporaryDirectory[str]:
        """It is on the card, and the next start clears one that is left."""
        return TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=self._options.state, ignore_cleanup_errors=True)

    async def _health(self, model: Model) -> str:
        state, config = self._options.state, self._options.config.path
        words = ["doctor", "--state", str(state), *(["--config", str(config)] if config else [])]
        findings = await _python("-c", _FARKLE, *words, errors=subprocess.STDOUT)
        crashes = (crash.path.read_text(errors="replace") for crash in read_crashes(state))
        report = f"farkle {__version__}", wordings(outputs.warning(model))[0], findings, *crashes
        return "\n\n".join(filter(None, report))


def room_for_upload(folder: Path) -> int:
    return min(MOST_UPLOAD_BYTES, shutil.disk_usage(folder).free // _COPIES)


def damage(holds: Holds) -> list[str]:
    """What is missing from a copy of damaged saves."""
    if not holds.is_damaged:
        return []
    spoilt = ngettext("{count} game is lost or not whole.", "{count} games are lost or not whole.", holds.spoilt_games)
    return [
        _("These saves are damaged."),
        *([spoilt] if holds.spoilt_games else []),
        _("Games, names or choices may be missing that left no trace."),
    ]


async def _copy(job: str, saves: Path, file: Path, separator: str = ",") -> Holds:
    outcome = json.loads(await _python("-m", copying.__name__, job, str(saves), str(file), separator) or '"failed"')
    if isinstance(outcome, list):
        return Holds(*outcome)
    no_backup = _("That is not a backup, or no game in it can be read")
    empty = no_backup if job == "restore" else _("No game is saved, or none can be read")
    too_new = _("Those saves are from a newer version. Upgrade the console first")
    raise Refused({"empty": empty, "too new": too_new, "disk": _NO_ROOM}.get(outcome, _("The file cannot be read")))


async def _python(*words: str, errors: int | None = None) -> str:
    """Gives what it printed."""
    # With the console's LG_WD, the doctor's lgpio would replace the console's pipe.
    environment = {name: value for name, value in os.environ.items() if name != "LG_WD"}
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-P", *words, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=errors, env=environment
    )
    try:
        async with asyncio.timeout(_LONGEST_JOB_SECONDS):
            said, _nothing = await process.communicate()
    finally:
        if process.returncode is None:
            process.kill()
    return said.decode(errors="replace").strip()


async def _pieces(file: BinaryIO) -> AsyncIterator[bytes]:
    with file:
        while piece := file.read(_PIECE_BYTES):
            yield piece
