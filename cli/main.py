"""The `floorcall` command.

To add a command, give it a line in `PANELS` and a module in `cli/commands`. The module exposes one
function, named as the command is (a keyword takes a trailing underscore, and so does its module).
Typer makes the command from that function's parameters, for which `cli.options` has the shared
ones. Its docstring is the help, and ends with an example. It raises `FloorcallError` for anything
that the user can mend, and `typer.Exit` for another exit status. No module is imported until its
command is asked for.
"""

import atexit
import gc
import os
import sys
from collections.abc import Callable
from importlib import import_module
from keyword import iskeyword
from typing import Annotated, Any, Final, NoReturn

import typer
from typer.core import TyperCommand, TyperGroup

from cli.terminal import streams
from ledger.errors import FloorcallError

PANELS: Final = {
    "Audit hands": {
        "audit": "Say what was done wrong, by which rule, and who owes whom.",
        "replay": "Show a hand step by step.",
        "demo": "Audit a few sample hands.",
    },
    "Keep a ledger": {
        "import": "Append hands to the ledger.",
        "reread": "Read the stored sources again, and amend what was misread.",
        "record": "Record a live hand, statement by statement.",
        "hands": "List the stored hands.",
        "events": "List a hand's events.",
        "source": "Print a hand's original text.",
        "export": "Write hands in another format.",
        "serve": "Run the HTTP service.",
    },
    "Settle disputes": {
        "who-wins": "Say who wins and why, from the hands and the board.",
        "ruling": "Record a floor decision.",
        "void": "Cancel a hand, withdraw one record of it, or undo that.",
        "amend": "Supersede a mistyped hand.",
        "owed": "Net the open findings into who owes whom.",
        "settle": "Record the payment of a debt that is netted across hands.",
    },
    "Watch a room": {
        "sessions": "Account for each table's evening, and say who pays whom.",
        "results": "Give each player's net, win rate and rake.",
        "report": "Count faults by dealer, table, game and more.",
        "fairness": "Test whether the deal looks random.",
        "leads": "List play that deserves a closer look.",
    },
    "Prove the record": {
        "verify": "Check the record, and that every answer follows from it.",
        "checkpoint": "Print a checkpoint to keep elsewhere.",
        "backup": "Copy the ledger, even while it is in use.",
        "rebuild": "Make the ledger's index afresh.",
    },
    "Look up and practise": {
        "games": "List the games, or describe one.",
        "rules": "List the rule books, or show one.",
        "explain": "List the finding codes, or explain one.",
        "frequencies": "Count every possible hand of a game.",
        "simulate": "Deal sample hands, with or without faults.",
        "suite": "Write a conformance suite for a poker engine.",
    },
}


def command_function(name: str) -> Callable[..., None]:
    name = f"{name}_" if iskeyword(name) else name.replace("-", "_")
    function: Callable[..., None] = getattr(import_module(f"cli.commands.{name}"), name)
    return function


class _LazyGroup(TyperGroup):
    """Lists stand-ins, and loads only the command that is called."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        for panel, commands in PANELS.items():
            for name, summary in commands.items():
                self.add_command(TyperCommand(name, help=summary, rich_help_panel=panel))

    def parse_args(self, ctx: Any, args: list[str]) -> Any:
        flag = args[0].partition("=")[0] if args else None
        if flag in ("--ledger", "--rules") and not ctx.resilient_parsing:
            raise FloorcallError(f"{flag} goes after the command's name, as in `audit {flag}`")
        return super().parse_args(ctx, args)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name, _, rest = super().resolve_command(ctx, args)
        if name is None:
            return None, None, rest
        single = typer.Typer(add_completion=False, rich_markup_mode="rich")
        single.command(name)(command_function(name))
        return name, typer.main.get_command(single), rest

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except OSError as error:
            _give_up(error)  # Typer would answer a closed pipe with 1, which means a violation.


app = typer.Typer(
    cls=_LazyGroup,
    no_args_is_help=True,
    rich_markup_mode="rich",
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        from ledger import money  # The compiled modules are built all together, or not at all.

        engine = "pure Python engine" if money.__file__.endswith(".py") else "compiled engine"
        print(f"floorcall {version('floorcall')} ({engine})")
        raise typer.Exit


@app.callback()
def _floorcall(
    version: Annotated[
        bool,
        typer.Option(
            "--version",
            callback=_show_version,
            is_eager=True,
            help="Show the version, and whether the engine is compiled.",
        ),
    ] = False,
) -> None:
    """Audit poker hands: what was done wrong, by which rule, and who owes whom.

    Example: floorcall audit histories/
    """


def main(args: list[str] | None = None) -> None:
    gc.set_threshold(100_000)  # Hands make few cycles, so frequent searches for them find none.
    atexit.register(gc.freeze)  # Nor need the last one, as the process ends, go through them all.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Or numpy starts a spinning thread a core.
    streams.prepare_streams()
    try:
        try:
            app(args, prog_name="floorcall")
        finally:
            sys.stdout.flush()  # Here, where a failure can still be worded.
    except FloorcallError as error:
        streams.complain(str(error))
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        _give_up(error)
    except Exception as error:  # Python's own status would be 1, which means a violation.
        from replay.batch.internal_errors import internal_error

        streams.complain(internal_error(error))
        sys.exit(2)


def _give_up(error: OSError) -> NoReturn:
    streams.abandon_output()
    if streams.is_closed_pipe(error):
        sys.exit(streams.CLOSED_PIPE)
    cause = error.strerror or str(error)
    streams.complain(f"{error.filename}: {cause}" if error.filename else cause)
    sys.exit(2)
