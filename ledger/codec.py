"""Events as keyed JSON, with the tag in `type`.

Ledgers hold this text and identify hands by it, so the tags, the keys, their order and the
defaults (which are left out) are permanent. A new field needs a default. The text is ASCII.
Writing checks what reading checks, so nothing is written that could not be read back.
"""

import json
from functools import cache, lru_cache
from json.encoder import encode_basestring_ascii
from typing import TYPE_CHECKING, Any, Final, TypeVar

import attrs

from ledger import events
from ledger.errors import BadRecord, suggest
from ledger.events import Event
from ledger.strict import Hook, check_for, is_money, shown

if TYPE_CHECKING:
    from cattrs import Converter

E = TypeVar("E", bound=Event)

EVENT_TYPES: Final[dict[str, type[Event]]] = {
    kind.tag: kind
    for kind in vars(events).values()
    if isinstance(kind, type) and issubclass(kind, Event) and "tag" in vars(kind)
}


@cache
def amount_fields(kind: type) -> tuple[str, ...]:
    return tuple([field.name for field in attrs.fields(kind) if is_money(field.type)])


def multiplied(event: E, factor: int) -> E:
    """The same event at a finer scale."""
    kind: type = type(event)
    amounts = {name: getattr(event, name) for name in amount_fields(kind)}
    return attrs.evolve(event, **{name: n * factor for name, n in amounts.items() if n})


def compact_json(value: object) -> str:
    """JSON with no spaces, in ASCII. For small values, `json.dumps` is several times slower."""
    if isinstance(value, str):
        return encode_basestring_ascii(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int):
        return str(value)
    if isinstance(value, (tuple, list)):
        return f"[{','.join([compact_json(each) for each in value])}]"
    if isinstance(value, dict):
        pairs = [f"{compact_json(str(key))}:{compact_json(each)}" for key, each in value.items()]
        return f"{{{','.join(pairs)}}}"
    return json.dumps(value)


def encode_event(event: Event) -> str:
    """An event as one line of JSON."""
    parts = ['{"type":"', event.tag, '"']
    try:
        for field in _written_fields(type(event)):
            value = getattr(event, field.name)
            if value is not field.default and value != field.default:
                parts.append(field.key)
                parts.append(compact_json(field.check(value)))
    except BadRecord as error:
        raise BadRecord(f"in the '{event.tag}' event, {error}") from None
    parts.append("}")
    return "".join(parts)


@lru_cache(maxsize=1 << 14)
def decode_event(text: str) -> Event:
    """The event that a line of JSON holds."""
    try:
        data = _parse(text)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").lower()
        raise BadRecord(f"this is not JSON: {cause} at column {error.colno}") from None
    except (ValueError, RecursionError):
        raise BadRecord("this JSON is nested too deeply, or holds too long a number") from None
    return event_from_data(data)


def event_to_data(event: Event) -> dict[str, Any]:
    """An event as a JSON object."""
    data: dict[str, Any] = json.loads(encode_event(event))
    return data


def event_from_data(data: object) -> Event:
    """The event that a parsed JSON object holds."""
    if not isinstance(data, dict):
        raise BadRecord(f"an event must be a JSON object, not {shown(data)}")
    fields = dict(data)
    tag = fields.pop("type", None)
    if not isinstance(tag, str):
        raise BadRecord('an event needs its tag in "type", as in {"type": "folded", "seat": 3}')
    if tag not in EVENT_TYPES:
        raise BadRecord(f"{shown(tag)} is no type of event; {suggest(tag[:40], EVENT_TYPES)}")
    try:
        return _converter().structure(fields, EVENT_TYPES[tag])
    except BadRecord as error:
        raise BadRecord(f"in the '{tag}' event, {error}") from None


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # Programs disagree on which of two values wins, so such a record proves neither.
    data = dict(pairs)
    if len(data) < len(pairs):
        raise BadRecord("a key is given twice in one JSON object")
    return data


_DECODER: Final[Any] = json.JSONDecoder(object_pairs_hook=without_repeats)


def _parse(text: str) -> Any:
    """A ledger's events have no white space around them, and looking for it takes half the time."""
    if text.startswith("{"):
        data, end = _DECODER.raw_decode(text)
        if end == len(text):
            return data
    return _DECODER.decode(text)


@cache
def _converter() -> "Converter":
    from cattrs import Converter

    converter = Converter(detailed_validation=False)
    factory: Any = _reader  # Older releases of cattrs mistype one that takes the converter.
    converter.register_structure_hook_factory(attrs.has, factory)
    return converter


def _reader(kind: type, converter: "Converter") -> Hook:
    from cattrs.gen import make_dict_structure_fn, override

    fields = attrs.fields_dict(kind)
    needed = {name for name, field in fields.items() if field.default is attrs.NOTHING}
    checks: dict[str, Any] = {
        name: override(struct_hook=check_for(name, field.type, converter.get_structure_hook))
        for name, field in fields.items()
    }
    build: Hook = make_dict_structure_fn(kind, converter, **checks)

    def read(data: object, _: object = None) -> Any:
        if not isinstance(data, dict):
            raise BadRecord(f"{shown(data)} must be an object with {', '.join(fields)}")
        if not fields.keys() >= data.keys():
            key = next(key for key in data if key not in fields)
            advice = suggest(str(key)[:40], fields) if fields else "it takes none"
            raise BadRecord(f"the key {shown(key)} is unknown; {advice}")
        if not data.keys() >= needed:
            raise BadRecord(f"'{min(needed - data.keys())}' is missing")
        return build(data, kind)

    return read


class _WrittenField:
    def __init__(self, field: "attrs.Attribute[Any]") -> None:
        self.name, self.key, self.default = field.name, f',"{field.name}":', field.default
        self.check = check_for(field.name, field.type, lambda _: _checked_parts)


_WRITTEN: Final[dict[type, list[_WrittenField]]] = {}


def _written_fields(kind: type) -> list[_WrittenField]:
    fields = _WRITTEN.get(kind)
    if fields is None:
        needed_first = sorted(attrs.fields(kind), key=lambda f: f.default is not attrs.NOTHING)
        fields = _WRITTEN[kind] = [_WrittenField(field) for field in needed_first]
    return fields


def _checked_parts(value: object) -> dict[str, Any]:
    """A value within an event, such as a transfer. All its fields are written."""
    return {f.name: f.check(getattr(value, f.name)) for f in _written_fields(type(value))}
