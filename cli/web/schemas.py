"""Describes the library's own classes for the OpenAPI document, so that it cannot fall behind."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import cache, reduce
from inspect import cleandoc
from operator import or_
from types import UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints

import attrs
from pydantic import BaseModel, ConfigDict, Field, create_model

from cli.web import shapes
from ledger.codec import EVENT_TYPES
from ledger.events import Event
from replay.judging.report import Finding, Report

_WRITTEN_AS: dict[Any, Any] = {
    Decimal: shapes.Amount,
    Finding: shapes.PlacedFinding,
    Report: shapes.PlacedReport,
}


@cache
def shape_of(kind: Any) -> Any:
    """A type as it looks in JSON."""
    origin, parts = get_origin(kind), get_args(kind)
    if kind in _WRITTEN_AS:
        return _WRITTEN_AS[kind]
    if origin is UnionType:
        return reduce(or_, map(shape_of, parts))
    if origin in (tuple, list):
        return list.__class_getitem__(reduce(or_, (shape_of(p) for p in parts if p is not ...)))
    if origin in (dict, Mapping):
        return dict.__class_getitem__((str, shape_of(parts[1])))
    return _model(kind) if attrs.has(kind) else kind


def any_event() -> Any:
    kinds: Iterable[Any] = EVENT_TYPES.values()
    return reduce(or_, map(shape_of, kinds))


def _model(kind: type[attrs.AttrsInstance]) -> type[BaseModel]:
    hints, fields = get_type_hints(kind), dict[str, Any]()
    name = kind.__name__
    if issubclass(kind, Event):
        name, fields["type"] = f"{name}Event", (Literal[kind.tag], ...)
    for field in attrs.fields(kind):
        # An event leaves out what has its default value.
        optional = "type" in fields and field.default is not attrs.NOTHING
        default = Field(default=field.default) if optional else ...
        fields[field.name] = (shape_of(hints[field.name]), default)
    return create_model(
        name,
        __config__=ConfigDict(defer_build=True),
        __doc__=cleandoc(kind.__doc__ or "").partition("\n\n")[0],
        **fields,
    )
