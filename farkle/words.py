"""Text for people, marked so that it can be translated. The three functions have gettext's names, which Babel finds."""

from collections.abc import Mapping


class Message(str):
    """Reads as its English text, and remembers the template and values that a translation needs.

    Joining or changing one gives a plain string, which stays English: say a whole thing in one message.
    """

    context: str | None
    template: str
    plural: str | None
    values: Mapping[str, object]


def _(template: str, /, **values: object) -> Message:
    """As in `_("{name} rolls next", name=name)`. A value may itself be a message."""
    return _message(None, template, None, values)


def pgettext(context: str, template: str, /, **values: object) -> Message:
    """For a word that has more than one meaning, or a place with little room."""
    return _message(context, template, None, values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> Message:
    """The templates know `count` by that name."""
    return _message(None, singular, plural, {**values, "count": count})


def _message(context: str | None, template: str, plural: str | None, values: Mapping[str, object]) -> Message:
    english = plural if plural and values["count"] != 1 else template
    message = Message(english.format_map(values))
    message.context, message.template, message.plural, message.values = context, template, plural, values
    return message
