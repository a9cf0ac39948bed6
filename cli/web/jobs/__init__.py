"""The work that is done in worker processes. It imports nothing of the web framework."""

from cli.web.jobs.desk import Desk
from cli.web.jobs.upload import Upload, UploadedHand

__all__ = ["Desk", "Upload", "UploadedHand"]
