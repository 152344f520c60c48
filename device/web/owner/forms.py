"""What a form is. The page draws its description, and sends back the values that were changed."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from device.ui import outputs
from device.ui.content import wordings
from device.ui.explain import refused
from device.ui.model import Model
from farkle import NotAllowed, PlayerError, Refusal, RulesError
from farkle.words import _

Values = Mapping[str, Any]
OUT_OF_DATE = _("The console has moved on. Look again")


class Refused(Exception):
    """Nothing has changed. The reason goes beside these fields, or else under the form."""

    def __init__(self, reason: str, *fields: str, status: int = 422) -> None:
        super().__init__(reason)
        self.reason, self.fields, self.status = reason, fields, status


class Field(NamedTuple):
    name: str
    label: str
    kind: Literal["text", "password", "number", "keypad", "choice", "list", "file"]
    value: Any = ""
    options: Sequence[tuple[Any, str]] = ()
    """Values and their labels. For a text, they are only suggestions."""
    note: str = ""
    columns: Sequence["Field"] = ()
    """Of a list, whose value is its rows."""
    is_ordered: bool = False

    def described(self) -> dict[str, Any]:
        return {**self._asdict(), "columns": [column.described() for column in self.columns]}

    def accepts(self, value: Any) -> bool:
        """Whether the page could have sent it. What it means is for the game to judge."""
        match self.kind:
            case "choice":
                return any(value == option and type(value) is type(option) for option, _label in self.options)
            case "list":
                return isinstance(value, list) and all(map(self._accepts_row, value))
            case "number" | "keypad":
                return isinstance(value, int | str)
        return isinstance(value, str)

    def _accepts_row(self, row: Any) -> bool:
        return isinstance(row, dict) and all(column.accepts(row.get(column.name)) for column in self.columns)


class Form(NamedTuple):
    id: str
    title: str = ""
    fields: Sequence[Field] = ()
    button: str = ""
    act: Callable[[Model, Values], Model] | None = None
    """Pure, and made of what the buttons call."""
    text: str = ""
    confirm: str = ""
    """Asked before it is sent."""
    job: Literal["change", "download", "upload", "print"] = "change"
    table: Sequence[Sequence[str]] = ()
    """Its first row heads the columns."""

    def described(self) -> dict[str, Any]:
        return {**self._asdict(), "fields": [field.described() for field in self.fields], "act": None}


def submit(forms: Callable[[Model], Sequence[Form]], form_id: str, sent: Values, model: Model) -> Model:
    """On the loop's thread. Only what is on offer at this instant can be done."""
    form = next((form for form in forms(model) if form.id == form_id), None)
    if form is None or form.act is None:
        raise Refused(OUT_OF_DATE)
    values = {field.name: sent.get(field.name, field.value) for field in form.fields}
    if wrong := [field.name for field in form.fields if not field.accepts(values[field.name])]:
        raise Refused(OUT_OF_DATE, *wrong)
    try:
        return form.act(at_table(model), values)
    except RulesError as error:
        raise Refused(error.reason, *error.keys) from None
    except (PlayerError, NotAllowed) as error:
        raise Refused(error.reason) from None
    except Refusal as error:
        raise Refused(news(refused(model, error))) from None


def at_table(model: Model) -> Model:
    """Closes the menus, so that the panel shows the change, and none of them acts on what is no longer so."""
    if outputs.screen(model).is_last:
        raise Refused(_("Powering off"))
    return model.home()


def news(model: Model) -> str:
    """What the panel's notice says, if it has one."""
    if model.notice is None:
        return _("Done")
    title, detail = wordings(model.notice.title)[0], wordings(model.notice.detail)[0]
    return _("{first}: {second}", first=title, second=detail) if detail else title
