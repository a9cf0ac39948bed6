"""Ways in which people save a hand history. Each turns its text into the bytes of a file."""

import gzip
import zipfile
from io import BytesIO

MAIL = (
    "From: Dana <dana@example.com>\nSubject: Fwd: look at this one\n\n"
    "Hello Ana,\nI think that I was short-changed. What do you say?\n\n{}\n"
    "Thanks,\nDana\n\n-- \nSent from my phone\n"
)
FORUM = "Re: was this a fold? (page 2)\nEli, 3 hours ago\n[code]\n{}\n[/code]\nAny ideas?\n"


def zipped(text):
    with zipfile.ZipFile(archive := BytesIO(), "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("2024/march/hands.doc", text)
    return archive.getvalue()


def in_code_page(name):
    """A text that the code page cannot hold would not have been saved in it."""

    def save(text):
        try:
            return text.encode(name)
        except UnicodeError:
            return text.encode()

    return save


def no_blank_lines(text):
    return "".join(line for line in text.splitlines(keepends=True) if line.strip())


SAVINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be-unmarked": lambda text: text.encode("utf-16-be"),
    "cp1252": in_code_page("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "cr-crlf": lambda text: text.replace("\n", "\r\r\n").encode(),
    "no-last-line-end": lambda text: text.rstrip("\n").encode(),
    "blank-lines-added": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "blank-lines-lost": lambda text: no_blank_lines(text).encode(),
    "trailing-spaces": lambda text: text.replace("\n", " \n").encode(),
    "indented": lambda text: ("    " + text.replace("\n", "\n    ")).encode(),
    "no-break-spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "mail": lambda text: MAIL.format(text).encode(),
    "forum": lambda text: FORUM.format(text).encode(),
    "gzip": lambda text: gzip.compress(text.encode(), 1),
    "zip": zipped,
}
