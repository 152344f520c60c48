"""Writes the tree of menus and the table of settings in the manual, and the settings' lines in the installed config."""

import json
import re
import tempfile
from dataclasses import replace
from pathlib import Path

from device.state.settings import SETTINGS, Settings
from device.ui import outputs
from device.ui.screens.menu import Choice
from rig.driver import Driver
from rig.menus import walk
from tools.generated import DOCS, ROOT, filled

TEMPLATE = ROOT / "systemd/config.toml"
_WIN = "dice 1 2 3 4 5 6; roll; 1; 2; 3; 4; 5; 6; bank; menu; >End; >Finish now; 6"


_LISTS = {"Enter a game", "Name", "Spell a name", "Rename", "Choose a preset"}


def tree():
    """As it is in the second game of an evening. Lists of values and of names are left out."""
    with tempfile.TemporaryDirectory() as folder, Driver(Path(folder), "Ann,Bo") as console:
        model = console.do(_WIN, "roll; dice 2 2 3 3 4 6; roll").model
    found = dict(walk(replace(model, screens=())))
    lines = []
    for path in found:
        is_a_value = any(isinstance(outputs.screen(found[path[:depth]]), Choice) for depth in range(len(path)))
        if path and not is_a_value and "Bo" not in path and _LISTS.isdisjoint(path[:-1]):
            number = f"{sum(len(each) == 1 for each in lines) + 1} " if len(path) == 1 else ""
            lines.append((*path[:-1], number + path[-1]))
    return "\n".join(["```text", *("    " * (len(path) - 1) + path[-1] for path in lines), "```"])


def _written(name, value):
    """As the config has it."""
    numbers = SETTINGS[name].written
    return json.dumps({each: number for number, each in numbers.items()}[value] if isinstance(numbers, dict) else value)


def _values(name):
    setting = SETTINGS[name]
    if isinstance(setting.written, range):
        return f"{setting.written[0]} to {setting.written[-1]}"
    *others, last = (_written(name, value) for value in setting.values)
    return f"{', '.join(others)} or {last}"


def _default(name):
    return _written(name, getattr(Settings(), name))


def settings():
    rows = (
        f"| {each.label} | `{each.key}` | `{_default(name)}` | {_values(name)} | {each.about} |"
        for name, each in SETTINGS.items()
    )
    return "\n".join(["| In Setup | Key | Default | Values | Effect |", "|---|---|---|---|---|", *rows])


def template():
    """Each setting's lines go at the end of its table."""
    head, *parts = re.split(r"^\[(\w+)\]\n", TEMPLATE.read_text(), flags=re.M)
    tables = dict(zip(parts[::2], parts[1::2], strict=True))
    for name, setting in SETTINGS.items():
        table, key = setting.key.split(".")
        others = re.sub(rf"^(## .*\n)*# {key} = .*\n", "", tables.get(table, ""), flags=re.M).strip()
        default = _default(name)
        tables[table] = f"{others}\n## {setting.about}\n## Write {_values(name)}.\n# {key} = {default}\n\n".lstrip()
    return (head + "".join(f"[{table}]\n{lines}" for table, lines in tables.items())).rstrip() + "\n"


def generated():
    """Each file, as it should be."""
    pages = {"menus.md": {"tree": tree}, "configuration.md": {"settings": settings}}
    return {TEMPLATE: template()} | {DOCS / page: filled(page, makers) for page, makers in pages.items()}


if __name__ == "__main__":
    for path, content in generated().items():
        path.write_text(content)
