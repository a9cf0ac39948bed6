"""Runs the service under uvicorn."""

import gc
import os
import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

import uvicorn

from cli.web.app import create_app
from cli.web.service import Service
from cli.web.settings import Settings
from ledger.errors import FloorcallError

_GRACE = 5  # Seconds for requests to finish, once the server is told to stop.


def run(settings: Settings, host: str, port: int, say: Callable[[list[str]], None]) -> None:
    """Serve until interrupted. Port 0 takes any free one."""
    with _listen(host, port) as listener:
        config = uvicorn.Config(
            create_app(Service(settings)),
            ws="none",
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=75,  # A table may think for a minute between two events.
            timeout_graceful_shutdown=_GRACE,
        )
        say(_greeting(settings, *listener.getsockname()[:2]))
        gc.freeze()  # A full collection of all that was imported would hold up every table.
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        address = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0][4]
        listener = socket.create_server((str(address[0]), port), family=family, backlog=512)
    except (socket.gaierror, UnicodeError):
        raise FloorcallError(f"cannot listen on {host!r}: there is no such host") from None
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise FloorcallError(
            f"cannot listen on {host}, port {port}: {cause}; choose another --port or --host"
        ) from None
    # Connections inherit this. Without it, each reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _greeting(settings: Settings, host: str, port: int) -> list[str]:
    address, tokens = ip_address(host), settings.tokens
    if address.is_unspecified:
        host = "127.0.0.1" if address.version == 4 else "::1"
    url = f"http://{host if address.version == 4 else f'[{host}]'}:{port}/"
    if tokens.made_up:
        lines = [f"Serving {settings.ledger}. Sign in at {url}#token={tokens.full}"]
    else:
        lines = [f"Serving {settings.ledger} at {url}"]
    if not address.is_loopback:
        lines.append("Other machines can connect, unencrypted: put a TLS proxy in front.")
    return lines
