"""The manual is checked against the code."""

import doctest
import json
import os
import re
import tomllib
from dataclasses import asdict
from itertools import cycle
from pathlib import Path

import pytest

import farkle
from device.config.load import load_config
from device.config.sections import Scoreboard
from device.config.wiring import Display, Pins
from rig.programs import FARKLE, ROOT, run

PAGES = {path.name: path for path in (ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")))}


def test_the_library_page_runs_and_names_everything_public():
    failed, tried = doctest.testfile(str(PAGES["library.md"]), module_relative=False)
    assert (failed, tried > 20) == (0, True)
    unmentioned = {name for name in farkle.__all__ if name not in re.findall(r"\w+", PAGES["library.md"].read_text())}
    assert unmentioned == set()


def test_the_command_examples_print_what_they_show(tmp_path):
    examples = re.findall(r"^\$ (.*)\n(.*\n)", PAGES["commands.md"].read_text(), re.M)
    assert len(examples) == 4
    environment = os.environ | {"PATH": f"{Path(FARKLE).parent}:{os.environ['PATH']}"}
    for command, output in examples:
        assert run("sh", "-c", command, env=environment, cwd=tmp_path).stdout == output


def test_the_table_of_layers_is_the_one_that_lint_checks():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
    (layers,) = (each["layers"] for each in contracts if each.get("containers") == ["device"])
    table = PAGES["architecture.md"].read_text().partition("## Layers")[2].partition("\n## ")[0]
    assert [row.replace("`", "").replace(",", " |") for row in re.findall(r"^\| (`.*?) \|", table, re.M)] == layers


def test_the_table_of_presets():
    page = PAGES["rules.md"].read_text().partition("## Own rows")[0]
    rows = re.findall(r"^\| `(\w+)` \|[^|\n]*\|((?:[^|\n]*\|)+)$", page, re.M)
    assert sorted(key for key, _ in rows) == sorted(asdict(farkle.Rules()))
    for key, cells in rows:
        for rules, cell in zip(farkle.PRESETS.values(), cycle(cells.split("|")[:-1])):  # one default stands for all
            unused = key.endswith("_kind") and rules.kinds != "fixed"
            assert cell.strip() == ("" if unused else json.dumps(getattr(rules, key)).strip('"')), key


def test_every_config_key_is_described():
    keys = {*Pins._fields, *Display._fields, *Scoreboard._fields, *asdict(farkle.Player("A"))}
    keys -= {"i2c_port", "person", "team"}  # the console gives out ids and deals teams, and the config cannot
    assert keys - set(re.findall(r"(\w+)`", PAGES["configuration.md"].read_text())) == set()


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere_and_settings_load(page, tmp_path):
    text = PAGES[page].read_text()
    for link in re.findall(r'(?:\]\(|src=")([^)"]+)', text):
        name, _, anchor = link.partition("#")
        target = PAGES[page].parent / name if name else PAGES[page]
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings], link
    for settings in re.findall(r"```toml\n(.*?)```", text, re.S):
        (tmp_path / "config.toml").write_text(settings)
        load_config(tmp_path / "config.toml")
