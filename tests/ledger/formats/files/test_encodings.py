import io

import pytest

from ledger.errors import FloorcallError
from ledger.formats.files import decoding
from ledger.formats.files.reading import read_source, split_stream
from tests.ledger.formats.files.samples import many, stars


def read(data, **options):
    pieces = split_stream(io.BytesIO(data), "hands.txt", **options)
    return [reading for piece in pieces for reading in read_source(piece)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\v"])
@pytest.mark.parametrize(
    ("encoding", "mark", "name"),
    [
        ("utf-8", "", "Zoë 陈"),
        ("utf-8", "\ufeff", "Zoë"),
        ("utf-16-le", "\ufeff", "Zoë 陈"),
        ("utf-16-be", "\ufeff", "Zoë"),
        ("utf-16-le", "", "Zoë"),
        ("utf-16-be", "", "Zoë"),
        ("utf-32-le", "\ufeff", "Zoë"),
        ("cp1252", "", "Zoë €"),
        ("cp1252", "", "CONCEIÇÃO"),
        ("cp1252", "", "çà"),
        ("gb18030", "", "欧阳锋"),
        ("cp1251", "", "Иван"),
        ("cp1251", "", "Наташа"),
        ("gb18030", "", "陈伟"),
        ("gb18030", "", "李明"),
        ("gb18030", "", "王"),
    ],
)
def test_the_encoding_is_found_and_the_text_kept_verbatim(encoding, mark, name, line_end):
    data = (mark + stars(1, name) + stars(2, name)).replace("\n", line_end).encode(encoding)
    hands = read(data)
    assert [(hand.names[1], hand.source.line) for hand in hands] == [(name, 1), (name, 14)]
    kept = b"".join(h.source.text.encode(h.source.encoding, "surrogateescape") for h in hands)
    assert kept.removeprefix(mark.encode(encoding)) == data.removeprefix(mark.encode(encoding))


def test_a_stray_byte_does_not_spoil_the_rest():
    first, second = read(stars(1, "陈伟").encode() + stars(2, "Zoë").encode("cp1252"))
    assert (first.names[1], second.names[1]) == ("陈伟", "Zoë")


def test_an_ambiguous_file_names_the_flag_that_settles_it():
    data = stars(name="ИВАН").encode("cp1251")
    (refusal,) = read(data)
    assert "--encoding" in refusal.cause
    assert read(data, encoding="windows-1251")[0].names[1] == "ИВАН"


@pytest.mark.parametrize("name", ["klingon", "hex", "idna"])
def test_an_unknown_encoding_is_refused_at_once(name):
    with pytest.raises(FloorcallError, match="not an encoding"):
        split_stream(io.BytesIO(), "hands.txt", encoding=name)


def test_blocks_never_part_a_character_or_a_line_end():
    data = "Zoë\r\n陈\rend".encode()
    blocks = decoding.decode((bytes([byte]) for byte in data), "utf-8")
    assert list(blocks) == ["Zoë\r\n", "陈\rend"]


def test_an_endless_line_is_refused_after_the_hands_before_it(monkeypatch):
    monkeypatch.setattr(decoding, "MAX_FILE_LINE", 1000)
    *hands, refusal = read(many(2).encode() + b"x" * 2000)
    assert (len(hands), refusal.cause) == (2, "a line is longer than 1,000 characters")
