"""Compiles the hot modules with mypyc. Where that cannot be done, the same source runs as it is.

Set FLOORCALL_PURE=1 to skip compiling.
"""

import os
import sys
from pathlib import Path

from setuptools import setup
from setuptools.command.build_ext import build_ext

# The events stay interpreted, since cattrs reads their annotations.
HOT = (
    "ledger/cards.py",
    "ledger/codec.py",
    "ledger/hand.py",
    "ledger/money.py",
    "ledger/events/terms.py",
    "ledger/formats/catalog.py",
    "ledger/formats/format.py",
    "ledger/formats/sites/pokerstars.py",
    "ledger/formats/banners.py",
    "ledger/formats/builder.py",
    "ledger/formats/headers.py",
    "ledger/formats/patterns.py",
    "ledger/formats/scanner.py",
    "ledger/formats/phh/actions.py",
    "ledger/formats/phh/amounts.py",
    "ledger/formats/phh/fields.py",
    "ledger/formats/phh/transcript.py",
    "ledger/store/batch.py",
    "ledger/store/chain.py",
    "ledger/store/entries.py",
    "ledger/store/index.py",
    "ledger/store/sources.py",
    "replay/assessing.py",
    "replay/auditor.py",
    "replay/milestones.py",
    "replay/replayer.py",
    "replay/report.py",
    "replay/trail.py",
    "replay/checks/[a-z]*.py",
    "replay/ranking/[a-z]*.py",
    "replay/room/stamps.py",
    "replay/room/traces.py",
    "replay/settlement/[a-z]*.py",
    "replay/table/[a-z]*.py",
)
MYPY_FLAGS = ("--config-file=", "--follow-imports=silent", "--ignore-missing-imports")


def extensions():
    if os.environ.get("FLOORCALL_PURE"):
        return []
    from mypyc.build import mypycify

    files = [path.as_posix() for pattern in HOT for path in sorted(Path().glob(pattern))]
    return mypycify([*MYPY_FLAGS, *files], opt_level="2", debug_level="0", group_name="floorcall")


class BuildAllOrNothing(build_ext):
    """The compiled modules share one library, so some of them are worse than none."""

    def run(self):
        self.parallel = True
        try:
            super().run()
        except Exception as error:
            print(f"floorcall will run as plain Python: {error}", file=sys.stderr)
            for extension in self.extensions:
                Path(self.build_lib, self.get_ext_filename(extension.name)).unlink(missing_ok=True)
            self.extensions = []


setup(ext_modules=extensions(), cmdclass={"build_ext": BuildAllOrNothing})
