"""What a service is started with."""

import re
import secrets
from collections.abc import Mapping
from enum import Enum, auto
from hashlib import sha256
from pathlib import Path
from typing import Final, Self

from attrs import field, frozen

from ledger.errors import FloorcallError
from replay.rules.book import Book

API: Final = "/api/v1"

_UNITS = {"": 1, "k": 1 << 10, "m": 1 << 20, "g": 1 << 30}


class Access(Enum):
    FULL = auto()
    READ = auto()  # Changes nothing, and sees no card that was never shown.


@frozen
class Tokens:
    full: str = field(repr=False)
    read: str | None = field(repr=False)
    made_up: bool  # Nobody knows the full token until we tell them.

    @classmethod
    def from_environment(cls, environment: Mapping[str, str]) -> Self:
        full, read = (_token(environment, n) for n in ("FLOORCALL_TOKEN", "FLOORCALL_READ_TOKEN"))
        if full and full == read:
            raise FloorcallError("FLOORCALL_READ_TOKEN must differ from FLOORCALL_TOKEN")
        return cls(full or secrets.token_urlsafe(32), read, made_up=not full)

    def access(self, offered: str) -> Access | None:
        if _same(offered, self.full):
            return Access.FULL
        return Access.READ if self.read and _same(offered, self.read) else None


@frozen(kw_only=True)
class Settings:
    ledger: Path
    book: Book | None  # For every hand, unless a request names another.
    max_body: int  # In bytes.
    tokens: Tokens


def parse_size(text: str) -> int:
    """Bytes, from `65536`, `512k` or `64MB`. A kilobyte is 1,024."""
    size = re.fullmatch(r"([1-9][0-9]{0,14}) ?(?:([kmg])i?)?b?", text.strip().lower())
    if not size:
        raise FloorcallError(f"{text!r} is not a size; write a number of bytes, 512k or 64M")
    return int(size[1]) * _UNITS[size[2] or ""]


def _token(environment: Mapping[str, str], name: str) -> str | None:
    token = environment.get(name, "").strip()
    if not (token.isascii() and token.isprintable()):
        raise FloorcallError(f"{name} must be printable ASCII, since it travels in an HTTP header")
    return token or None


def _same(offered: str, token: str) -> bool:
    """Digests are of one length, so the time that this takes tells nothing of the token's."""
    return secrets.compare_digest(*(sha256(text.encode()).digest() for text in (offered, token)))
