"""Gives the config the panel that install.sh was asked for. The new version's Python runs this, and is the judge."""

import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from device.config.load import load_config
from device.config.text import encoding_of
from device.config.wiring import Display
from device.errors import UserError

_Keys = dict[str, str | int | None]
"""None removes a key."""
_HEADING = re.compile(r"""[\s\ufeff]*\[+\s*["']?([^]"']*?)["']?\s*\]""")
_KEY = re.compile(r"""\s*#?\s*["']?(\w+)["']?\s*=""")


def draft_config(config: Path, panel: str, draft: Path) -> str:
    """Writes the config as it is to be, and returns the boot settings that its panel needs."""
    source = config if config.exists() else Path(__file__).with_name("config.toml")
    display, content = load_config(source).display, source.read_bytes()
    if keys := _keys_for(panel, display):
        content = _with_display_keys(content, keys)
        display = _checked(content, keys, config)
    draft.write_bytes(content)
    if display.bus != "spi":
        return "i2c_arm=on i2c_arm_baudrate=400000"
    return "spi=on i2c_arm=off" if {display.dc, display.reset} & {2, 3} else "spi=on"  # those are I2C's, while it is on


def _keys_for(panel: str, display: Display) -> _Keys:
    """A panel that is on SPI already keeps its controller: an SSD1306 that is taken for an SSD1309 stays dark."""
    if panel == "i2c":
        return {"bus": "i2c", "controller": None, "dc": None, "reset": None} if display.bus == "spi" else {}
    keys: _Keys = {}
    if panel != "same" and display.bus != "spi":
        keys = {"bus": "spi", "address": None}
        if panel == "reference":
            keys["controller"] = "ssd1309"
    if panel == "reference" and (display.dc, display.reset) != (2, 3):
        keys |= {"dc": 2, "reset": 3}
    return keys


def _with_display_keys(content: bytes, keys: _Keys) -> bytes:
    """Keeps the owner's comments, encoding and line endings."""
    text = content.decode(encoding := encoding_of(content))
    newline = next((ending for ending in ("\r\n", "\r") if ending in text), "\n")
    lines, table, top = list[str](), "", None
    for line in re.split(r"\r\n|\r|\n", text):
        if heading := _HEADING.match(line):
            table = heading[1].lower()
            top = len(lines) + 1 if table == "display" else top
        if not (table == "display" and (key := _KEY.match(line)) and key[1].lower() in keys):
            lines.append(line)
    if top is None:
        lines += ["[display]", ""]
        top = len(lines) - 1
    lines[top:top] = _written(keys)
    return newline.join(lines).encode(encoding)


def _written(keys: _Keys) -> list[str]:
    return [f"{key} = {value!r}".replace("'", '"') for key, value in keys.items() if value is not None]


def _checked(content: bytes, keys: _Keys, config: Path) -> Display:
    with TemporaryDirectory() as scratch:
        (trial := Path(scratch, "config.toml")).write_bytes(content)
        try:
            return load_config(trial).display
        except UserError as error:
            cause = str(error).removeprefix(f"{trial}: ")
    raise UserError(
        f"{config} cannot be given that panel ({cause})",
        f"Set {', '.join(_written(keys))} under [display] yourself, and use the panel's pins for nothing else",
    )


if __name__ == "__main__":
    try:
        print(draft_config(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3])))
    except UserError as error:
        sys.exit(str(error))
