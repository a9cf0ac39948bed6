import gzip
import io
import zipfile

import pytest

from ledger.formats.files import archives
from ledger.formats.reading import Skipped, read_paths, read_source, split_stream, total_size
from ledger.hand import Hand
from tests.ledger.formats.files.samples import many, outcomes, stars


class Pipe(io.BytesIO):
    def seekable(self):
        return False


def zipped(members, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def read(data, kind=io.BytesIO):
    return [reading for piece in split_stream(kind(data), "a") for reading in read_source(piece)]


@pytest.mark.parametrize("kind", [io.BytesIO, Pipe])
def test_nested_archives_are_found_by_content(kind):
    inner = zipped({"deep.dat": gzip.compress(stars(2).encode())})
    hands = read(zipped({"z.bin": inner, "dir/": "", "dir/first.txt": stars(1)}), kind)
    assert [(hand.header.hand, hand.source.name) for hand in hands] == [
        ("1", "a/dir/first.txt"),
        ("2", "a/z.bin/deep.dat"),
    ]


def test_joined_gzip_streams_are_one_file():
    data = gzip.compress(stars(1).encode()) + gzip.compress(stars(2).encode()) + bytes(8)
    assert outcomes(read(data)) == ["1", "2"]


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(many(400).encode()),
        zipped({"1.txt": stars(), "2.txt": many(400)}),
        zipped({"1.txt": stars(), "2.txt": many(400)}, zipfile.ZIP_STORED),
    ],
    ids=["gzip", "zip", "stored"],
)
def test_hands_before_a_cut_are_read_and_the_cut_is_reported_once(data):
    readings = read(data[: len(data) * 3 // 4])
    assert sum(isinstance(reading, Hand) for reading in readings) > 100
    assert sum("archive is cut short" in outcome for outcome in outcomes(readings)) == 1


def test_a_damaged_member_costs_only_itself():
    data = zipped({"1.txt": stars(1), "2.txt": stars(2)}, zipfile.ZIP_STORED)
    damaged, whole = outcomes(read(data.replace(b"Juniper", b"Jupiter", 1)))
    assert ("cannot be unpacked" in damaged, whole) == (True, "2")


def test_nesting_is_limited():
    data = stars().encode()
    for _ in range(5):
        data = gzip.compress(data)
    assert outcomes(read(data)) == ["1"]
    assert outcomes(read(gzip.compress(data))) == ["archives are nested more than 5 deep"]


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"1": data, "2": data})])
def test_expansion_is_limited(pack, monkeypatch):
    monkeypatch.setattr(archives, "FREE_EXPANSION", 0)
    monkeypatch.setattr(archives, "MAX_EXPANSION", 20)
    assert outcomes(read(pack(b"\n" * 500_000))) == [
        "the archive expands to more than 20 times its size"
    ]


def test_other_files_are_skipped_but_an_archive_without_hands_is_reported():
    skipped, refusal = split_stream(io.BytesIO(zipped({"notes.txt": "Buy milk"})), "a")
    assert (type(skipped), skipped.name) == (Skipped, "a/notes.txt")
    assert refusal.cause == "there are no hand histories in here"


def test_a_spreadsheet_is_not_taken_for_an_archive():
    data = zipped({"[Content_Types].xml": "<Types/>", "xl/workbook.xml": "<workbook/>"})
    assert outcomes(read(data)) == ["this is a binary file, not a hand history"]


def test_progress_adds_up_to_the_total_size(tmp_path):
    (tmp_path / "a.txt").write_text(many(400), encoding="utf-8")
    (tmp_path / "b.gz").write_bytes(gzip.compress(many(3).encode()))
    (tmp_path / "c.zip").write_bytes(zipped({"1.txt": many(400)}, zipfile.ZIP_STORED))
    (tmp_path / "d.bin").write_bytes(bytes(500_000))
    steps = []
    assert len(list(read_paths([tmp_path], on_progress=steps.append))) == 803
    assert sum(steps) == total_size([tmp_path]) == sum(f.stat().st_size for f in tmp_path.iterdir())
