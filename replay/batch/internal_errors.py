"""Words an exception that is floorcall's own fault."""

from pathlib import Path
from traceback import extract_tb


def internal_error(error: Exception) -> str:
    frame = extract_tb(error.__traceback__)[-1]
    where = f"{Path(frame.filename).name}, line {frame.lineno}"
    return f"internal error in floorcall: {type(error).__name__}: {error} ({where})"
