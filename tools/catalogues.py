"""Brings each language's .po file into line with the source, compiles its .mo, and lists what is left to do.

Name a language's code to start it. See docs/development/languages.md.
"""

import argparse
import sys
from io import BytesIO
from string import Formatter

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po, write_po

from device.locale import ENGLISH, FOLDER
from rig.messages import template

_HEADERS = ("Language", "Plural-Forms", "MIME-Version", "Content-Type", "Content-Transfer-Encoding")


class Undated(Catalog):
    """Empty, in the language of another. With no date or version in its header, equal messages give equal bytes."""

    def __init__(self, like):
        super().__init__(like.locale, header_comment=like.header_comment, fuzzy=False)
        self.mime_headers = [("Plural-Forms", like.plural_forms)]

    @Catalog.mime_headers.getter
    def mime_headers(self):
        return [(name, value) for name, value in super().mime_headers if name in _HEADERS]


def read(path):
    if not path.exists():
        return Catalog(path.stem, header_comment=f"# The Farkle Console in {Locale.parse(path.stem).english_name}.")
    with path.open(encoding="utf-8-sig") as file:
        return read_po(file, locale=path.stem, abort_invalid=True)


def updated(old):
    """A changed message keeps its old translation, marked fuzzy. One that has gone is dropped."""
    old.update(template())
    new = Undated(old)
    for message in filter(lambda message: message.id, old):
        message.flags &= {"fuzzy"}  # Babel takes "{percent}% risk" for a %-format
        new[message.id] = message
    return new


def as_po(catalogue):
    file = BytesIO()
    write_po(file, catalogue, width=120, include_lineno=False)
    return file.getvalue().rstrip() + b"\n"


def as_mo(catalogue):
    """Of the sound translations only: the rest stay English, and so cannot stop a game."""
    sound = Undated(catalogue)
    for message in catalogue:
        if message.id and not fault(message):
            sound[message.id] = message
    file = BytesIO()
    write_mo(file, sound)
    return file.getvalue()


def fault(message):
    english, forms = (message.id[1], message.string) if message.pluralizable else (message.id, [message.string])
    if not all(forms):
        return "missing"
    if message.fuzzy:
        return "fuzzy"
    if any(_placeholders(form) != _placeholders(english) for form in forms):
        return "placeholders differ"
    return None


def _placeholders(text):
    try:
        return {
            (name, spec, conversion) for _text, name, spec, conversion in Formatter().parse(text) if name is not None
        }
    except ValueError:  # a brace without its partner
        return None


def faults(path):
    """All that keeps this .po file, and the .mo beside it, from being finished and up to date."""
    catalogue, compiled = updated(read(path)), path.with_suffix(".mo")
    found = [f"{fault(message)}: {message.id!r}" for message in catalogue if message.id and fault(message)]
    written = read(path)
    gone = [message for message in written if message.id and not template().get(message.id, message.context)]
    found += [f"obsolete: {message.id!r}" for message in (*gone, *written.obsolete.values())]
    if not compiled.exists() or compiled.read_bytes() != as_mo(catalogue):
        found.append(f"stale: {compiled.name}")
    return found


def refresh(path):
    catalogue = updated(read(path))
    path.write_bytes(as_po(catalogue))
    path.with_suffix(".mo").write_bytes(as_mo(catalogue))


def language(code):
    try:
        code = str(Locale.parse(code.replace("-", "_")))
    except (UnknownLocaleError, ValueError):
        raise argparse.ArgumentTypeError(f"{code!r} is not a language's code, such as nl or pt_BR") from None
    if code == ENGLISH:
        raise argparse.ArgumentTypeError("English is the source, and needs no catalogue")
    return code


def main(arguments=None, folder=FOLDER):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="*", type=language, metavar="CODE", help="all that exist, if none is given")
    paths = [folder / f"{code}.po" for code in parser.parse_args(arguments).codes] or sorted(folder.glob("*.po"))
    for path in paths:
        try:
            refresh(path)
        except (PoFileError, UnicodeDecodeError) as error:
            sys.exit(f"{path.name} cannot be read, and is left as it is: {error}")
        found = faults(path)
        print(f"{path.name}: {len(found)} left to do", *found[:20], sep="\n  ")


if __name__ == "__main__":
    main()
