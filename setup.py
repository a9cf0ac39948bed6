"""Compiles the hot modules with mypyc. Where that cannot be done, the same source runs as it is.

Set FLOORCALL_PURE=1 to skip compiling.
"""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import setup
from setuptools.command.build_ext import build_ext

# The events stay interpreted, since cattrs reads their annotations.
HOT = {
    "ledger": "cards codec hand money strict",
    "ledger/events": "terms",
    "ledger/formats": "builder catalog format implied",
    "ledger/formats/phh": "actions amounts fields opening reader transcript",
    "ledger/formats/sheet": "amounts cards draft grammar header lexing players reader splitting"
    " seats table vocabulary words",
    "ledger/formats/sites": "pokerstars",
    "ledger/formats/sites/ipoker": "markup play",
    "ledger/formats/sites/pokernow": "between_hands entries rows",
    "ledger/formats/sites/shared": "[a-z]*",
    "ledger/store": "batch chain entries index sources",
    "replay/batch": "spool stretches summing",
    "replay/equity": "all_ins",
    "replay/checks": "[a-z]*",
    "replay/index": "assessing",
    "replay/interpreting": "[a-z]*",
    "replay/interpreting/table_talk": "[a-z]*",
    "replay/judging": "[a-z]*",
    "replay/ranking": "[a-z]*",
    "replay/records": "numbering people traces",
    "replay/sessions": "accounts button hand_result links payments player_net redress session"
    " stacks",
    "replay/settlement": "[a-z]*",
    "replay/table": "[a-z]*",
}
MYPY_FLAGS = ("--config-file=", "--follow-imports=silent", "--ignore-missing-imports")
DIRECT_CALLS = ("-fno-semantic-interposition", "-fno-plt")


def extensions():
    if os.environ.get("FLOORCALL_PURE"):
        return []
    try:
        from mypyc.build import mypycify
    except ImportError as error:
        print(f"floorcall will run as plain Python: {error}", file=sys.stderr)
        return []
    files = [
        path.as_posix()
        for folder, names in HOT.items()
        for name in names.split()
        for path in sorted(Path(folder).glob(f"{name}.py"))
    ]
    return mypycify(
        [*MYPY_FLAGS, *files],
        opt_level="2",
        debug_level="0",
        group_name="floorcall",
        multi_file=True,  # One C file would take twice as long, and on one core.
    )


def on_every_core(compile_files):
    def compile_each(sources, **settings):
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            compiled = pool.map(lambda source: compile_files([source], **settings), sources)
            return [path for paths in compiled for path in paths]

    return compile_each


class BuildAllOrNothing(build_ext):
    """The compiled modules share one library, so some of them are worse than none."""

    def build_extensions(self):
        if sys.platform != "win32":
            self.compiler.compile = on_every_core(self.compiler.compile)
        if sys.platform == "linux":
            for extension in self.extensions:
                extension.extra_compile_args = [*extension.extra_compile_args, *DIRECT_CALLS]
        super().build_extensions()

    def run(self):
        try:
            super().run()
        except Exception as error:
            print(f"floorcall will run as plain Python: {error}", file=sys.stderr)
            for extension in self.extensions:
                Path(self.build_lib, self.get_ext_filename(extension.name)).unlink(missing_ok=True)
            self.extensions = []


setup(ext_modules=extensions(), cmdclass={"build_ext": BuildAllOrNothing})
