"""Standard output and error, whatever they are connected to."""

import errno
import io
import os
import sys
from collections.abc import Iterable
from typing import Final

from cli.terminal.text import plain, plain_lines

CLOSED_PIPE: Final = 141  # The exit status that a shell gives such a command.


def prepare_streams() -> None:
    """A file or a pipe gets UTF-8. A character that a console lacks is spelt out, and no error."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            keeps_its_own = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            encoding = None if keeps_its_own else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def say(lines: Iterable[str]) -> None:
    """Print lines for a person. They are already `plain`."""
    sys.stdout.writelines(f"{line}\n" for line in lines)


def write_data(text: str) -> None:
    """Print a file's worth: exact UTF-8 whatever the locale, but harmless on a terminal."""
    if sys.stdout.isatty():
        sys.stdout.write(plain_lines(text))
    else:
        write_bytes(text.encode(errors="backslashreplace"))


def write_bytes(data: bytes) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(data)


def complain(message: str) -> None:
    """One line on standard error."""
    print(error_line(message), file=sys.stderr)


def error_line(message: str) -> str:
    return "floorcall: " + plain(message.replace("\n", " | "))


def is_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or on_windows


def abandon_output() -> None:
    """Keep Python from trying again, on its way out, to write what could not be written."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
