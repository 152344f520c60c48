"""The gettext catalogues beside this file, one for each language, for the panel, the cards and the pages."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import cast

from farkle.words import Message, pgettext

FOLDER = Path(__file__).parent
ENGLISH = "en"
# Translators: not the word for English, but your language's name for itself, as in "Deutsch".
OWN_NAME = pgettext("the language's own name", "English")


@cache
def languages() -> tuple[str, ...]:
    """Their codes, English first."""
    return (ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.mo")))


def translate(text: str, language: str) -> str:
    """A plain string, such as a name or a number, is the same in every language."""
    if not isinstance(text, Message):
        return text
    catalogue = _catalogue(language)
    if text.plural:
        template = catalogue.ngettext(text.template, text.plural, cast(int, text.values["count"]))
    elif text.context:
        template = catalogue.pgettext(text.context, text.template)
    else:
        template = catalogue.gettext(text.template)
    return template.format_map(
        {name: translate(value, language) if isinstance(value, str) else value for name, value in text.values.items()}
    )


@cache
def _catalogue(language: str) -> NullTranslations:
    if language not in languages()[1:]:
        return NullTranslations()
    with (FOLDER / f"{language}.mo").open("rb") as file:
        return GNUTranslations(file)
