import gzip
import io
import json
import subprocess
import zipfile

import pytest

from tests.service.samples import FOLDED, length, ok, refused, sheet, unique
from tests.service.server import ROOT, command


def zipped(text):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("monday.hand", text)
    return buffer.getvalue()


def audit(api, body, **params):
    return ok(api.post("/audit", content=body, params=params))["hands"]


def test_an_audit_says_who_is_owed_and_stores_nothing(api):
    before = length(api)
    (report,) = audit(api, sheet(number="41"), name="monday.hand")
    assert (report["hand"], report["source"]) == ("41", "monday.hand")
    assert [finding["code"] for finding in report["findings"]] == ["wrong-winner"]
    assert {p["name"]: p["owed"] for p in report["players"]} == {
        "Ana": "0",
        "Ben": "-5",
        "Chen": "5",
    }
    assert length(api) == before


def test_reports_are_the_ones_that_the_command_prints(api, tmp_path):
    path = tmp_path / "cases.zip"
    with zipfile.ZipFile(path, "w") as archive:
        for case in (ROOT / "fixtures/cases").iterdir():
            archive.write(case, case.name)
    run = subprocess.run(command("audit", path, "--format", "jsonl"), capture_output=True, cwd=ROOT)
    printed = list(map(json.loads, run.stdout.splitlines()))
    assert len(printed) > 40
    assert audit(api, path.read_bytes(), name=str(path)) == printed


@pytest.mark.parametrize(
    "pack", [zipped, lambda t: gzip.compress(t.encode()), lambda t: t.encode("utf-16")]
)
@pytest.mark.parametrize("kind", ["application/json", "multipart/form-data", "text/plain"])
def test_the_body_is_a_file_whatever_its_content_type(api, pack, kind):
    reply = api.post("/audit", content=pack(sheet(FOLDED)), headers={"Content-Type": kind})
    assert [report["verdict"] for report in ok(reply)["hands"]] == ["clean"]


@pytest.mark.parametrize("body", [b"", b"\x00\xff" * 99, b"Dear Dana,", b"\x1f\x8b\x08 cut"])
def test_what_is_no_hand_history_is_reported_as_unreadable(api, body):
    (report,) = audit(api, body)
    assert (report["hand"], report["verdict"]) == (None, "unreadable")


def test_rules_and_encoding_can_be_chosen(api):
    body = sheet().replace("Ana", "Аня").encode("koi8-r")
    (report,) = audit(api, body, rules="roberts", encoding="koi8-r", format="sheet")
    assert (report["rules"], report["players"][0]["name"]) == ("roberts", "Аня")


@pytest.mark.parametrize("route", ["/audit", "/imports"])
@pytest.mark.parametrize("parameter", ["rules", "format", "encoding"])
def test_a_mistyped_parameter_is_named(api, route, parameter):
    reply = api.post(route, content=sheet(), params={parameter: "nonesuch"})
    assert "nonesuch" in refused(reply, 422, "invalid")


def test_a_request_cannot_make_the_server_open_a_file(api, tmp_path):
    book, hand = tmp_path / "room.toml", tmp_path / "monday.hand"
    book.write_text('extends = "roberts"')
    hand.write_text(sheet())
    reply = api.post("/audit", content=sheet(), params={"rules": str(book)})
    assert "there is no rule book" in refused(reply, 422, "invalid")
    assert audit(api, b"", name=str(hand))[0]["verdict"] == "unreadable"
    refused(api.get(f"/hands/{hand.name}"), 404, "no-such-hand")


def test_an_unstored_hand_is_replayed_by_its_index(api):
    file = sheet(FOLDED, "1") + sheet(number="2")
    story = ok(api.post("/audit/frames?index=1", content=file))
    assert (story["setting"]["hand"], story["report"]["verdict"]) == ("2", "violation")
    page = api.post("/audit/dispute?index=1", content=file)
    assert page.headers["content-type"] == "text/html; charset=utf-8"
    assert "Chen" in page.text
    refused(api.post("/audit/frames?index=2", content=file), 404, "no-such-hand")
    refused(api.post("/audit/frames", content="Dear Dana,"), 422, "bad-record")


def test_importing_again_adds_nothing_and_says_where_the_hands_are(api):
    number = unique()
    file = sheet(number=number) + sheet("Ana dances\n") + sheet(FOLDED)
    first = ok(api.post("/imports", content=file))
    assert (first["added"], first["duplicates"], first["unreadable"]) == (2, 0, 1)
    assert [hand["verdict"] for hand in first["hands"]] == ["violation", "unreadable", "clean"]
    assert [hand["added"] for hand in first["hands"]] == [True, False, True]
    before = length(api)
    again = ok(api.post("/imports", content=file))
    assert (again["added"], again["duplicates"], length(api)) == (0, 2, before)
    assert [hand["ref"] for hand in again["hands"]] == [hand["ref"] for hand in first["hands"]]
    assert ok(api.get(f"/hands/{number}"))["ref"] == first["hands"][0]["ref"]


def test_detail_names_debts_and_skipped_files_and_an_excerpt_replays_alone(api):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        file.writestr("night.hand", sheet(FOLDED) + sheet())
        file.writestr("menu.txt", "Soup of the day")
    reply = ok(api.post("/audit?detail=true", content=archive.getvalue()))
    assert [each["name"].rpartition("/")[2] for each in reply["skipped"]] == ["menu.txt"]
    debt = {"payer": "Ben", "payee": "Chen", "amount": "5"}
    assert [hand["debts"] for hand in reply["hands"]] == [[], [debt]]
    excerpt = reply["hands"][1]["excerpt"]
    whole = ok(api.post("/audit/frames?index=1", content=archive.getvalue()))
    assert ok(api.post("/audit/frames?excerpt=true", json=excerpt)) == whole
    for wrong in ([], {}, *(excerpt | {field: 0} for field in excerpt), excerpt | {"format": "x"}):
        assert api.post("/audit/frames?excerpt=true", json=wrong).status_code == 422
