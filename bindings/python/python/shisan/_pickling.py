"""Pickles that carry a version, and name only what is public."""

from collections.abc import Callable
from typing import Any, TypeVar

from ._native import FormatError

VERSION = 1

State = tuple[int, dict[str, Any]]
Class = TypeVar("Class", bound=type)


def exported_from(module: str) -> Callable[[Class], Class]:
    """Make pickles and `help` find a class where users do, whichever file defines it."""

    def export(cls: Class) -> Class:
        cls.__module__ = module
        return cls

    return export


class Versioned:
    """Is pickled as its fields, with the version of their meaning."""

    def __getstate__(self) -> State:
        return VERSION, self._fields()

    def __setstate__(self, state: State) -> None:
        version, fields = state
        if version != VERSION:
            raise FormatError(f"the pickle has version {version}, and this release reads {VERSION}")
        self._restore(dict(fields))

    def _fields(self) -> dict[str, Any]:
        return dict(vars(self))

    def _restore(self, fields: dict[str, Any]) -> None:
        vars(self).update(fields)
