"""Clients that leave, and servers that are stopped, in the middle of things."""

import asyncio
import os
import signal
import socket
import time
from pathlib import Path

import pytest
from starlette.requests import ClientDisconnect

from cli.web.upload_folders import clear_stale_uploads, upload_folder
from cli.web.workers import CLIENT, Workers
from tests.service.server import BOTH_TOKENS, running


def test_abandoned_jobs_do_not_keep_others_waiting(monkeypatch):
    monkeypatch.setattr("cli.web.workers._MOST", 1)
    monkeypatch.setattr("cli.web.workers._GRACE", 0)

    async def request(workers, stays, *job):
        async def receive():
            await asyncio.sleep(stays)
            return {"type": "http.disconnect"}

        CLIENT.set(receive)
        return await workers.run(*job)

    async def serve():
        workers = Workers()
        try:
            endless = [request(workers, 0.05, time.sleep, 3600) for _ in range(3)]
            last = request(workers, 120, abs, -7)
            return await asyncio.gather(*endless, last, return_exceptions=True)
        finally:
            workers.close()

    *abandoned, answer = asyncio.run(serve())
    assert ([type(each) for each in abandoned], answer) == ([ClientDisconnect] * 3, 7)


def test_only_uploads_that_no_server_holds_are_cleared(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    stale, foreign = tmp_path / "floorcall-upload-old", tmp_path / "floorcall-notes"
    with upload_folder() as held:
        for folder in (stale, foreign, held):
            folder.mkdir(exist_ok=True)
            (folder / "body").touch()
        clear_stale_uploads()
        assert set(tmp_path.iterdir()) == {foreign, held}


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_ctrl_c_in_mid_upload_prints_no_traceback_and_leaves_no_upload(tmp_path):
    (stale := tmp_path / "floorcall-upload-old").mkdir()
    (stale / "body").touch()
    with running(tmp_path, variables=BOTH_TOKENS | {"TMPDIR": str(tmp_path)}) as server:
        assert not stale.exists()
        address = "127.0.0.1", int(server.url.rpartition(":")[2])
        with socket.create_connection(address) as client:
            head = f"Authorization: Bearer {server.token}\r\nHost: x\r\nContent-Length: 99\r\n"
            client.sendall(f"POST /api/v1/audit HTTP/1.1\r\n{head}\r\ngame".encode())
            while not _uploads(tmp_path):
                time.sleep(0.02)
            server.process.send_signal(signal.SIGINT)
            server.process.wait(60)
            assert client.recv(12) == b"HTTP/1.1 503"
    assert "Traceback" not in server.log.read_text()
    assert not _uploads(tmp_path)


def _uploads(folder: Path):
    return list(folder.glob("floorcall-upload-*/body"))
