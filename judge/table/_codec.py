"""Dataclasses to JSON records and back, each record naming its class."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from judge.table._journal import Record, damaged

adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)

_Value = TypeVar("_Value")


def encode(value: object) -> Record:
    return {"type": type(value).__name__, **adapter(type(value)).dump_python(value, mode="json")}


def decode(record: Record, kinds: Iterable[type[_Value]], path: Path) -> _Value:
    for kind in kinds:
        if kind.__name__ == record.get("type"):
            try:
                value: _Value = adapter(kind).validate_python(record)
            except ValidationError:
                break
            return value
    raise damaged(path, f"its {str(record.get('type'))[:40]!r} record cannot be understood")
