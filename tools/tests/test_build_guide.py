"""The tables and pictures of the build guide are the ones that its tool draws."""

import re

from tools.build_guide import DOCS, generated


def test_the_build_guide_follows_the_pin_map():
    stale = [path.name for path, content in generated().items() if path.read_text() != content]
    assert stale == [], "run: python -m tools.build_guide"


def test_the_guide_gives_the_price_that_the_parts_add_up_to():
    totals = re.findall(r"\*\*(\d+) to (\d+)\*\*", (DOCS / "parts.md").read_text())
    prices = [int(price) for total in totals for price in total]
    assert f"US${min(prices)} to {max(prices)}" in (DOCS / "build.md").read_text()
