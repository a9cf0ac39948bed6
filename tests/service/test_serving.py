import sqlite3
import subprocess
from contextlib import closing

import pytest

from cli.web.settings import Tokens, parse_size
from ledger.errors import FloorcallError
from tests.service.samples import ok, opening, refused, sheet, store
from tests.service.server import ROOT, client_for, command, environment, running


def complaint(*options):
    run = subprocess.run(
        command("serve", *options), cwd=ROOT, env=environment({}), capture_output=True, timeout=60
    )
    (line,) = run.stderr.decode().splitlines()
    assert (run.returncode, run.stdout) == (2, b"")
    return line


def test_a_server_of_a_rooms_own(tmp_path):
    """One life from start to crash, since starting a server is most of a test's time."""
    book = tmp_path / "room.toml"
    book.write_text('extends = "roberts"')
    with running(tmp_path, "--rules", book, variables={}) as server:
        api = server.client
        assert server.url.startswith("http://127.0.0.1:")
        assert len(server.token) >= 32
        with client_for(server.url) as stranger:
            refused(stranger.get("/session"), 401, "unauthorized")
        assert ok(api.get(store(api, sheet())))["rules"] == "room"
        ref = ok(api.post("/hands", json={"statements": opening()}), 201)["ref"]

        with closing(sqlite3.connect(server.ledger)) as database:
            database.execute("DROP TABLE findings")
        assert "rebuild" in refused(api.get("/hands"), 500, "ledger-failed")

        server.process.kill()
        # Workers share the server's output, so it ends only when the last of them has.
        assert server.process.communicate(timeout=30)[0] == ""
    with closing(sqlite3.connect(server.ledger)) as database:
        stored = database.execute("SELECT count(*) FROM events WHERE hand = ?", [int(ref[1:])])
        assert stored.fetchone() == (4,)


def test_a_busy_port_is_one_line_and_leaves_no_ledger(server, tmp_path):
    port = server.url.rpartition(":")[2]
    assert f"port {port}" in complaint("--port", port, "--ledger", tmp_path / "new.db")
    assert not list(tmp_path.iterdir())


def test_a_bad_ledger_is_one_line(tmp_path):
    (path := tmp_path / "notes.db").write_text("Dear Dana, " * 99)
    assert "notes.db is not a floorcall ledger" in complaint("--port", 0, "--ledger", path)


@pytest.mark.parametrize(("full", "read"), [("same", "same"), ("contraseña", "")])
def test_unusable_tokens_are_refused(full, read):
    with pytest.raises(FloorcallError, match="FLOORCALL_TOKEN"):
        Tokens.from_environment({"FLOORCALL_TOKEN": full, "FLOORCALL_READ_TOKEN": read})


def test_an_empty_variable_is_no_token():
    tokens = Tokens.from_environment({"FLOORCALL_TOKEN": "", "FLOORCALL_READ_TOKEN": " "})
    assert tokens.made_up
    assert tokens.access("") is None


def test_sizes():
    assert list(map(parse_size, ["100", "2k", "1 MiB", "1GB"])) == [100, 2048, 2**20, 2**30]
    for text in ("0", "-1", "1.5M", "big"):
        with pytest.raises(FloorcallError, match="not a size"):
            parse_size(text)
