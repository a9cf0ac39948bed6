import gzip
import io
import tarfile
import zipfile

import pytest

from ledger.formats.files import archives
from ledger.formats.files.reading import Skipped, read_paths, read_source, split_stream, total_size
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


def tarred(members, mode="w"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode, format=tarfile.GNU_FORMAT) as archive:
        for name, data in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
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


@pytest.mark.parametrize("kind", [io.BytesIO, Pipe])
@pytest.mark.parametrize("mode", ["w", "w:gz"])
def test_a_tar_is_read_like_a_folder(mode, kind):
    members = {"./a.txt": stars(1).encode(), "notes": b"Tea", "b.zip": zipped({"c": stars(2)})}
    hands = read(tarred(members, mode), kind)
    assert [(h.header.hand, h.source.name) for h in hands] == [("1", "a/a.txt"), ("2", "a/b.zip/c")]


@pytest.mark.parametrize(
    "data",
    [gzip.compress(many(400).encode()), tarred({"1": many(200).encode(), "2": many(400).encode()})],
    ids=["gzip", "tar"],
)
def test_hands_before_a_cut_are_read_and_the_cut_is_reported_once(data):
    readings = read(data[: len(data) * 3 // 4])
    assert sum(isinstance(reading, Hand) for reading in readings) > 100
    assert outcomes(readings).count(archives.DAMAGED) == 1


ONE, TWO = zipped({"1.txt": stars(1)}), zipped({"2.txt": stars(2)})
NESTED = zipped({"1.txt": stars(1), "2.zip": TWO, "3.txt": stars(3)}, zipfile.ZIP_STORED)
TAR = tarred({"1.txt": stars(1).encode(), "2.txt": stars(2).encode()})  # Two blocks each.
DAMAGES = {
    "zip cut": (ONE[:-30], []),
    "zips joined": (ONE + TWO, ["2"]),
    "zip before a cut one": (ONE + TWO[:-30], ["1"]),
    "zip before an empty one": (ONE + zipped({}), []),
    "zip cut after an inner one": (NESTED[: NESTED.index(b"3.txt") + 50], ["2"]),
    "tar cut between files": (TAR[:1024], ["1"]),
    "tar with a broken header": (TAR.replace(b"2.txt", b"3.txt"), ["1"]),
    "tars joined": (TAR + TAR, ["1", "2"]),
    "tar.gz without its checksum": (gzip.compress(TAR)[:-6], ["1", "2"]),
    "gzip with text after it": (gzip.compress(stars(1).encode()) + stars(2).encode(), ["1"]),
}


@pytest.mark.parametrize("damage", DAMAGES)
def test_an_archive_that_may_have_lost_hands_says_so(damage):
    data, hands = DAMAGES[damage]
    assert outcomes(read(data)) == [*hands, archives.DAMAGED]


def test_an_archive_that_has_lost_its_start_is_not_skipped():
    data = zipped({"1.txt": stars(1), "2.zip": bytes(20) + TWO[20:], "._2.zip": bytes(20) + b"x"})
    assert outcomes(read(data)) == ["1", archives.DAMAGED]


def test_a_zip_may_end_in_a_comment():
    assert outcomes(read(ONE[:-2] + b"\x05\x00March")) == ["1"]


def test_a_word_document_is_refused_by_name_even_when_it_is_only_found():
    document = zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": "<w/>"})
    hand, refusal = outcomes(read(zipped({"1.txt": stars(1), "2.docx": document})))
    assert (hand, "a Word document" in refusal) == ("1", True)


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


@pytest.mark.parametrize(
    "pack",
    [
        gzip.compress,
        lambda data: zipped({"1": data, "2": data}),
        lambda d: tarred({"1": d}, "w:gz"),
    ],
)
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
