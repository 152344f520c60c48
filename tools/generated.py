"""The parts of the manual that tools write."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"


def filled(page, makers):
    """A page of the manual, with each marked place holding what its maker gives."""
    text = (DOCS / page).read_text()
    for name, make in makers.items():
        place = re.search(rf"<!-- {name}: generated -->\n(.*?)<!-- end -->", text, flags=re.S)
        assert place, f"{page} has no place for the {name}"
        text = f"{text[: place.start(1)]}{make()}\n{text[place.end(1) :]}"
    return text
