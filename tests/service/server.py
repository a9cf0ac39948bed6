"""A real `floorcall serve` on loopback, for the API tests and the browser tests."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
from attrs import frozen

ROOT = Path(__file__).parents[2]
TOKEN, READ_TOKEN = "sample-full-token", "sample-read-token"
BOTH_TOKENS = {"FLOORCALL_TOKEN": TOKEN, "FLOORCALL_READ_TOKEN": READ_TOKEN}


@frozen
class Server:
    process: subprocess.Popen
    url: str  # With no slash at the end.
    token: str
    read_token: str | None
    ledger: Path
    log: Path
    client: httpx.Client  # Signed in, with /api/v1 as its base.

    @property
    def link(self):
        return f"{self.url}/#token={self.token}"


def command(*arguments):
    return [sys.executable, "-m", "cli", *map(str, arguments)]


def environment(variables):
    return {k: v for k, v in os.environ.items() if not k.startswith("FLOORCALL_")} | variables


def client_for(url, token=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return httpx.Client(base_url=f"{url}/api/v1", headers=headers, timeout=60, trust_env=False)


@contextmanager
def running(folder, *options, variables=BOTH_TOKENS):
    """Serve `folder`/floorcall.db on a free port until the block ends."""
    ledger, log = folder / "floorcall.db", folder / "server.log"
    with (
        log.open("w") as errors,
        subprocess.Popen(
            command("serve", "--port", 0, "--ledger", ledger, *options),
            cwd=ROOT,
            env=environment(variables),
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
        ) as process,
    ):
        try:
            greeting = re.search(r"(http://\S+:\d+)/(?:#token=(\S+))?", process.stdout.readline())
            assert greeting, log.read_text()
            url, token = greeting[1], greeting[2] or variables["FLOORCALL_TOKEN"]
            read_token = variables.get("FLOORCALL_READ_TOKEN")
            with client_for(url, token) as client:
                yield Server(process, url, token, read_token, ledger, log, client)
        finally:
            process.terminate()
