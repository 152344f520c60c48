"""`@frozen` is `@dataclass(frozen=True)`, with half as much to compile.

Before Python 3.13, a dataclass compiles each of its six methods at every start, which was the largest part of the
project's share of the first frame. Three of them need no code of their own.
"""

from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any, TypeVar, cast, dataclass_transform

_Class = TypeVar("_Class", bound=type)


@dataclass_transform(frozen_default=True)
def frozen(cls: _Class) -> _Class:
    made: Any = dataclass(cls, frozen=True, eq=False, repr=False)
    names = [field.name for field in fields(made)]
    contents = attrgetter("__class__", *names)

    def equal(self: object, other: object) -> Any:
        return contents(self) == contents(other) if type(other) is type(self) else NotImplemented

    def shown(self: object) -> str:
        return f"{type(self).__qualname__}({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"

    made.__eq__, made.__hash__, made.__repr__ = equal, lambda self: hash(contents(self)), shown
    return cast(_Class, made)
