"""The `qnn-cases` command. A subcommand imports what it needs only when it runs, so `--help` is instant."""

import gc
import importlib
import signal
import sys
from typing import Any

import click

from qnn_cases import __version__
from qnn_cases.cli.streams import guard_standard_streams
from qnn_cases.errors import InputError, InvalidFilesError, NothingToRunError
from qnn_cases.outcome import ExitCode
from qnn_cases.text import counted, printable

# Each is a module of this package that defines `command`.
COMMANDS = (
    "run",
    "accept",
    "audit",
    "backends",
    "bug",
    "check",
    "debug",
    "diagnose",
    "diff",
    "export",
    "extract",
    "fuzz",
    "list",
    "report",
    "shrink",
    "support",
)


def ending_signals() -> list[signal.Signals]:
    """Those that end a command as Ctrl-C does. SIGHUP says that the terminal is gone, and `nohup` turns it off."""
    numbers = [signal.SIGTERM]
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    return numbers


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*COMMANDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return importlib.import_module(f"{__name__}.{cmd_name}").command if cmd_name in COMMANDS else None

    def main(self, *arguments: Any, **keywords: Any) -> Any:
        guard_standard_streams()
        return super().main(*arguments, **keywords)

    def invoke(self, ctx: click.Context) -> object:
        for number in ending_signals():
            signal.signal(number, signal.default_int_handler)
        # Nearly all that the parent makes lives to the end, so looking for garbage often is wasted time.
        gc.set_threshold(50_000)
        try:
            return super().invoke(ctx)
        except InvalidFilesError as error:
            for problem in error.problems:
                click.echo(problem, err=True)
            click.echo(f"{counted(len(error.problems), 'error')}.", err=True)
            ctx.exit(error.exit_code)
        except NothingToRunError as error:
            click.echo(printable(str(error)), err=True)
            ctx.exit(error.exit_code)
        except InputError as error:
            click.echo(printable(f"error: {error}"), err=True)
            ctx.exit(error.exit_code)
        except KeyboardInterrupt:
            ctx.exit(ExitCode.INTERRUPTED)
        finally:
            # Spares the interpreter a last collection over every result, on its way out.
            gc.freeze()


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="qnn-cases")
def main() -> None:
    """Test ONNX Runtime's QNN execution provider with cases written in YAML."""
