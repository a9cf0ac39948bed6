"""What the routes share, and where each kind of work runs."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from fastapi import Request

from cli.web.settings import Settings
from cli.web.workers import Workers
from ledger.store import Ledger

T = TypeVar("T")


class Service:
    """The server's own process does nothing but live appends, so nothing can keep them waiting.

    They take turns in one thread. All else goes to other processes: files to `porters`, and
    questions about the ledger to `clerks`, who are thus never behind an import.
    """

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._ledger = Ledger(settings.ledger, "create")
        self._writer = ThreadPoolExecutor(1, "writer")
        self.porters, self.clerks = Workers(), Workers()

    async def write(self, append: Callable[..., T], *arguments: object) -> T:
        """Call `append` with the ledger and these arguments."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._writer, append, self._ledger, *arguments)

    def close(self) -> None:
        self.porters.close()
        self.clerks.close()
        self._writer.shutdown()
        self._ledger.close()


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service
