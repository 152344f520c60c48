"""Downloads and uploads. The `farkle` commands do the work in a process of their own, so that the game never waits."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
from collections.abc import AsyncIterator
from dataclasses import asdict
from pathlib import Path

from device.config.load import Options
from device.system.crashes import read_crashes
from device.ui import outputs
from device.ui.actions.moves import is_mid_game
from device.ui.content import wordings
from device.ui.model import Model
from device.web.owner.forms import Field, Form, Refused
from device.web.owner.playing import IN_PROGRESS
from farkle import Rules, __version__
from farkle.words import _

MOST_UPLOAD_BYTES = 256_000_000
_COPIES = 5
"""Of a backup, on the card at once while it is tried and restored, and one to spare for the game."""
_LONGEST_JOB_SECONDS = 600
_FARKLE = "import os, sys; os.nice(5); from device.cli.main import main; sys.exit(main())"

_BACKUP, _GAMES, _CARD, _HEALTH = "farkle-backup.db", "farkle-games.csv", "farkle-card.html", "farkle-health.txt"
DOWNLOADS = {
    _BACKUP: _("Download a backup"),
    _GAMES: _("Download the games as CSV"),
    _CARD: _("Download the players' card"),
    _HEALTH: _("Download a health report"),
}


def forms(model: Model) -> list[Form]:
    restore = Form("restore", _("Restore a backup"), text=IN_PROGRESS)
    if not is_mid_game(model):
        text = _("The console will ask before it replaces anything, and keeps the old saves")
        restore = restore._replace(
            fields=[Field("file", _("Backup"), "file")], button=_("Restore"), text=text, job="upload"
        )
    return [*(Form(name, button=label, job="download") for name, label in DOWNLOADS.items()), restore]


async def write(name: str, folder: Path, options: Options, model: Model) -> Path:
    """One of the DOWNLOADS. From damaged saves it has what can be read."""
    file, config = folder / name, ["--config", str(options.config.path)] if options.config.path else []
    (rules := folder / "rules.toml").write_text(_as_toml(model.settings.rules))
    words = {
        _BACKUP: ["backup", name],
        _GAMES: ["export", "--output", name],
        _CARD: ["rules", "--card", name, "--rules", str(rules)],
        _HEALTH: ["doctor"],
    }[name]
    _status, said = await _farkle(folder, *words, *config, "--state", str(options.state))
    if name == _HEALTH:
        crashes = (crash.path.read_text(errors="replace") for crash in read_crashes(options.state))
        report = f"farkle {__version__}", wordings(outputs.warning(model))[0], said, *crashes
        file.write_text("\n\n".join(filter(None, report)), encoding="utf-8")
    if not file.exists():
        raise Refused(said)
    return file


def room_for_upload(folder: Path) -> int:
    return min(MOST_UPLOAD_BYTES, shutil.disk_usage(folder).free // _COPIES)


async def receive(body: AsyncIterator[bytes], folder: Path) -> Path:
    """A trial restore refuses what the console would, before anyone is asked and without stopping its loop."""
    with (upload := folder / "upload.db").open("wb") as file:
        async for piece in body:
            file.write(piece)
    status, said = await _farkle(folder, "restore", upload.name, "--state", "trial")
    shutil.rmtree(folder / "trial", ignore_errors=True)
    if status:
        raise Refused(
            _("That is not a backup that can be used ({reason})", reason=said.replace(f"{folder}/", "")), "file"
        )
    return upload


async def _farkle(folder: Path, *words: str) -> tuple[int | None, str]:
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-c", _FARKLE, *words,
        stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
        cwd=folder, env={**os.environ, "LG_WD": str(folder)},  # or doctor's lgpio would replace the console's pipe
    )  # fmt: skip
    try:
        async with asyncio.timeout(_LONGEST_JOB_SECONDS):
            said, _nothing = await process.communicate()
    finally:
        if process.returncode is None:
            process.kill()
    return process.returncode, said.decode(errors="replace").removeprefix("farkle: ").strip()


def _as_toml(rules: Rules) -> str:
    """The console's rules may have come from --rules, which no other process can know."""
    lines = (f"{key} = {json.dumps(value, separators=(',', '='))}" for key, value in asdict(rules).items())
    return "\n".join(["[rules]", *lines])
