"""The messages that the console can say, found by reading its source."""

from functools import cache

from babel.messages import Catalog
from babel.messages.extract import extract_from_file

from rig.programs import ROOT


@cache
def template():
    """Every message in the source, with its files but not its lines, which would change with every edit."""
    found = Catalog()
    for path in sorted(path for package in ("farkle", "device") for path in (ROOT / package).rglob("*.py")):
        for _line, text, comments, context in extract_from_file(
            "python", path, comment_tags=["Translators:"], strip_comment_tags=True
        ):
            place = path.relative_to(ROOT).as_posix(), None
            found.add(text, locations=[place], auto_comments=[" ".join(comments)] if comments else [], context=context)
    return found
