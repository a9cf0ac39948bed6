"""Says what a file is, when it is in no format that floorcall reads."""

import re
from pathlib import PurePath

from attrs import frozen

_NOT_READ = {
    r"^[ \t]*<description type=|<game id=\"[0-9-]+\" starttime=": "a Merge hand history",
    r"^#[0-9]+: [^\n]{1,80} - [0-9][0-9,.]*/[0-9]": "a KingsClub hand history",
    r"^STATE:[0-9]+:[^:\n]*:": "an ACPC match log",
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
_PAPERWORK = ("readme", "license", "licence", "changelog", "manifest")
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


def identify_binary(sample: bytes) -> UnknownFile:
    kind = next((kind for mark, kind in _OTHER_ARCHIVES.items() if sample.startswith(mark)), None)
    if kind := "tar" if sample[257:262] == b"ustar" else kind:
        return UnknownFile(
            f"{kind} archives are not read; unpack this one, or use zip or gzip", True
        )
    return UnknownFile("this is a binary file, not a hand history", False)


def identify_text(name: str, opening: str, taken_for: str | None = None) -> UnknownFile:
    """`taken_for` is the title of the format, if any, in which no hand was found."""
    if not opening.strip():
        return UnknownFile("the file is empty", False)
    for pattern, kind in _NOT_READ.items():
        if re.search(pattern, opening, re.MULTILINE):
            return UnknownFile(f"this is {kind}, a format that floorcall does not read", True)
    paperwork = PurePath(name).name.lower().startswith(_PAPERWORK)
    plays = not paperwork and len(re.findall(_PLAY, opening, re.MULTILINE)) >= 3
    if not paperwork and not plays and re.search(_SUMMARY, opening, re.MULTILINE):
        return UnknownFile(
            "this is a tournament summary, which holds no hands and is not read", True
        )
    if taken_for:
        return UnknownFile(f"the file was read as {taken_for}, but holds no hand", not paperwork)
    advice = "if it is in one, name it with --from FORMAT, or its encoding with --encoding"
    if plays:
        return UnknownFile(
            f"this looks like poker, but in no format that floorcall knows; {advice}", True
        )
    return UnknownFile(f"this is no hand-history format that floorcall knows; {advice}", False)
