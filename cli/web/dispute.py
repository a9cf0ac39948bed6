"""The dispute report: one page that needs nothing else, to hand to the players."""

import json
import posixpath
import re
from base64 import b64encode
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from typing import Final, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from ledger.money import to_decimal
from ledger.store.checkpoint import Checkpoint
from replay.story import Story
from replay.story.frames import Frame
from replay.story.sentences import capital

_STATIC: Final = Path(__file__).with_name("static")
_STYLES: Final = (
    "base.css",
    "replayer/cards.css",
    "replayer/table.css",
    "replayer/replayer.css",
    "report/report.css",
)
_SCRIPT: Final = "report/report.js"

_IMPORT: Final = re.compile(r'^import [^;]* from "(.+)";\n', re.MULTILINE)
_COMMENT: Final = re.compile(r"/\*.*?\*/|(?:^| )// [^\n]*", re.DOTALL | re.MULTILINE)
_CARD: Final = re.compile(r"([2-9TJQKA][cdhs])")
_WITH_CARDS: Final = ("dealt", "board", "shown", "mucked", "discarded", "burned")


class Inline(NamedTuple):
    """A script or style sheet, and the hash by which the page's security policy allows it."""

    text: str
    digest: str


def dispute_page(story: Story, checkpoint: Checkpoint | None = None) -> str:
    """The page tells no more than the story does, so it hides the cards that the story hides."""
    return _template().render(
        story=story,
        data=_embedded(story),
        streets=_streets(story),
        checkpoint=checkpoint,
        money=story.money,
        owed={  # After the floor's decisions.
            player.seat: None
            if player.owed is None
            else to_decimal(player.owed, story.report.scale)
            for player in story.report.players
        },
        names={seat.seat: seat.name for seat in story.frames[-1].seats},
    )


def _embedded(story: Story) -> str:
    """JSON that cannot end its element. Jinja's own would spell a card in `Ana\\u0027s`."""
    text = json.dumps(story.as_dict(), ensure_ascii=False, separators=(",", ":"))
    return text.replace("<", r"\u003C")


def _streets(story: Story) -> list[tuple[str, list[Frame]]]:
    told = [frame for frame in story.frames[1:] if not frame.minor or frame.findings]
    runs = groupby(told, lambda frame: "result" if frame.ended else frame.street)
    return [(street, list(frames)) for street, frames in runs]


def _sentence(frame: Frame) -> tuple[str, list[str]]:
    """The actor's name, then words and cards by turns. A name may be spelt like a card."""
    words = frame.deed or frame.sentence
    name = frame.sentence.removesuffix(words).rstrip()
    return name, re.split(rf"\b{_CARD.pattern}\b", words) if frame.kind in _WITH_CARDS else [words]


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader("cli.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"capital": capital, "sentence": _sentence}
    style = _inline("".join(map(_read, _STYLES)))
    script = _inline(
        "".join(_IMPORT.sub("", _read(each)) for each in dict.fromkeys(_modules(_SCRIPT)))
    )
    return environment.get_template("dispute.html", globals={"style": style, "script": script})


def _read(path: str) -> str:
    return (_STATIC / path).read_text("utf-8")


def _modules(path: str) -> Iterator[str]:
    """A module after all that it imports. Joined, they share one scope, so names must differ.

    An import map does worse in a single file, where each module has to be a `data:` URL. Tried in
    Chromium, relative imports do not resolve from one, so they still had to be rewritten. And the
    encoded text spelt a card over 200 times, in a page that people search for one.
    """
    for imported in _IMPORT.findall(_read(path)):
        yield from _modules(posixpath.normpath(posixpath.join(path, "..", imported)))
    yield path


def _inline(source: str) -> Inline:
    """People search the page for a card, so neither a comment nor the hash may spell one."""
    text = _COMMENT.sub("", source)
    while _CARD.search(digest := b64encode(sha256(text.encode()).digest()).decode()):
        text += "\n"
    return Inline(text, f"sha256-{digest}")
