"""What the routes share, and where each kind of work runs."""

from fastapi import Request

from cli.web.settings import Settings
from cli.web.upload_folders import clear_stale_uploads
from cli.web.workers import Workers
from cli.web.writer import Writer


class Service:
    """The server's own process does nothing but live appends, so nothing can keep them waiting.

    All else goes to other processes: files to `porters`, and questions about the ledger to
    `clerks`, who are thus never behind an import.
    """

    def __init__(self, settings: Settings) -> None:
        clear_stale_uploads()
        self.settings = settings
        self.writer = Writer(settings.ledger)
        self.porters, self.clerks = Workers(), Workers()

    def close(self) -> None:
        self.porters.close()
        self.clerks.close()
        self.writer.close()


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service
