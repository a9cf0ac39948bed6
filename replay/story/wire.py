"""The parts of a story as JSON, in which each field keeps its name."""

from collections.abc import Mapping
from decimal import Decimal
from enum import Enum
from typing import Any

import attrs

from ledger.money import Chips, to_decimal
from replay.judging.report import Finding, Report
from replay.table.table import Table


def amount(table: Table, chips: Chips) -> Decimal:
    return to_decimal(chips, table.header.scale)


def amount_if_known(table: Table, chips: Chips | None) -> Decimal | None:
    return None if chips is None else amount(table, chips)


def to_json(value: Any) -> Any:
    """Amounts become decimal strings, and a finding says at which event it lies."""
    if isinstance(value, Report):
        return value.as_dict() | {"findings": to_json(value.findings)}
    if isinstance(value, Finding):
        return value.as_dict() | {"event": value.event}
    if isinstance(value, Decimal):
        return format(value, "f")
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, tuple | list):
        return [to_json(each) for each in value]
    if isinstance(value, Mapping):
        return {key: to_json(each) for key, each in value.items()}
    if attrs.has(type(value)):
        return to_json(attrs.asdict(value, recurse=False))
    return value
