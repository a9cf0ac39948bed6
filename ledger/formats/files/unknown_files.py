"""Says what a file is, when it is in no format that floorcall reads."""

import re
from pathlib import PurePath

from attrs import frozen

from ledger.formats.files.archives import DAMAGED

_NOT_READ = {
    r"^[ \t]*<description type=|<game id=\"[0-9-]+\" starttime=": "a Merge hand history",
    r"^#[0-9]+: [^\n]{1,80} - [0-9][0-9,.]*/[0-9]": "a KingsClub hand history",
    r"^STATE:[0-9]+:[^:\n]*:": "an ACPC match log",
}
# What a site writes beside its hands. Most are known by their first line.
_COMPANIONS = {
    r"(?i)\A\W*+(?=[^\n]*player_nickname)(?=[^\n]*buy_in)": "a buy-in sheet",
    r"(?i)\A\W*+(?:[^\n]{0,60}(?:tournament|tourney) (?:summary|history|results?)\b"
    r"|[^\n]{0,40}tournament #[0-9]+, )": "a tournament summary",
    r'"ots"\s*+:|"tournament_finishes_and_winnings"': "a tournament summary",
}
_SUMMARY = (
    r"(?i)^[^\n]{0,40}tournament (?:summary|#[0-9]+, )"
    r"|^You finished (?:the tournament )?in [0-9]"
)
_PLAY = (
    r"(?i)\bseat[ =\"#]{1,3}[0-9]|\b(?:folds|checks)\W{0,3}$|\W(?:fold|check|call|raise)[\"']"
    r"|\b(?:calls|bets|raises|posts|antes|blind)\b[^\n0-9]{0,16}[0-9]"
    r"|\b(?-i:(?:[2-9TJQKA][cdhs][ ,]{0,2}){2,7})\b"
)
_ACTION = r"(?i)\b(?:folds|checks|calls|bets|raises|posts)\b|<action "
_PAPERWORK = ("readme", "license", "licence", "changelog", "manifest")
_ARCHIVE_NAMES = (".zip", ".gz", ".tgz", ".tar")
_OLE = b"\xd0\xcf\x11\xe0"  # What Office's files began with until 2007.
_WORD_STREAM = "WordDocument".encode("utf-16-le")
_OTHER_ARCHIVES = {
    b"Rar!\x1a": "RAR",
    b"7z\xbc\xaf": "7-Zip",
    b"\xfd7zXZ": "xz",
    b"BZh9": "bzip2",
    b"\x28\xb5\x2f\xfd": "Zstandard",
}


@frozen
class UnknownFile:
    """Why a file gave no hands."""

    cause: str
    matters: bool  # It may hold hands, so it is reported even when it was only found in a folder.


_BINARY = UnknownFile("this is a binary file, not a hand history", False)


def identify_container(name: str, sample: bytes, parts: tuple[str, ...]) -> UnknownFile | None:
    """A word processor's file, or an archive that is not read. Either may well hold hands.

    `parts` are the names within a document that is a zip.
    """
    if kind := next((k for mark, k in _OTHER_ARCHIVES.items() if sample.startswith(mark)), None):
        advice = "unpack this one, or use zip, gzip or tar"
        return UnknownFile(f"{kind} archives are not read; {advice}", True)
    name = name.lower()
    if sample.startswith(b"{\\rtf"):
        kind = "an RTF"
    elif (
        any(part.startswith("word/") for part in parts)
        or (sample.startswith(_OLE) and (name.endswith(".doc") or _WORD_STREAM in sample))
        or b'progid="Word.Document"' in sample[:200]
    ):
        kind = "a Word"
    elif parts and name.endswith(".odt"):
        kind = "an OpenDocument"
    else:
        return _BINARY if parts else None
    return UnknownFile(f"this is {kind} document, which is not read; save it as plain text", True)


def identify_binary(name: str) -> UnknownFile:
    return UnknownFile(DAMAGED, True) if _is_named_an_archive(name) else _BINARY


def _is_named_an_archive(name: str) -> bool:
    """macOS keeps notes on a file under the same name with `._` before it."""
    return name.lower().endswith(_ARCHIVE_NAMES) and not PurePath(name).name.startswith("._")


def identify_text(name: str, opening: str, taken_for: str | None = None) -> UnknownFile:
    """`taken_for` is the title of the format, if any, in which no hand was found."""
    if not opening.strip():
        return UnknownFile("the file is empty", not opening and _is_named_an_archive(name))
    for pattern, kind in _NOT_READ.items():
        if re.search(pattern, opening, re.MULTILINE):
            return UnknownFile(f"this is {kind}, a format that floorcall does not read", True)
    paperwork = PurePath(name).name.lower().startswith(_PAPERWORK)
    plays = not paperwork and len(re.findall(_PLAY, opening, re.MULTILINE)) >= 3
    if not paperwork and (companion := _companion(opening, plays)):
        return UnknownFile(f"this is {companion}, which holds no hands and is not read", False)
    if taken_for:
        return UnknownFile(f"the file was read as {taken_for}, but holds no hand", not paperwork)
    advice = "if it is in one, name it with --from FORMAT, or its encoding with --encoding"
    if plays:
        return UnknownFile(
            f"this looks like poker, but in no format that floorcall knows; {advice}", True
        )
    return UnknownFile(f"this is no hand-history format that floorcall knows; {advice}", False)


def _companion(opening: str, plays: bool) -> str | None:
    """A list of names may look like play by chance, so only the words for actions rule one out."""
    if not plays or len(re.findall(_ACTION, opening)) < 3:
        for pattern, kind in _COMPANIONS.items():
            if re.search(pattern, opening):
                return kind
    is_summary = not plays and re.search(_SUMMARY, opening, re.MULTILINE)
    return "a tournament summary" if is_summary else None
