"""The command: one module for each subcommand, and the only code that prints or exits."""

import gc
import sys

_INTERRUPTED = 130


def main() -> None:
    # Nothing heavy is imported before this, since a Ctrl-C may come at any time.
    try:
        from seqgen.cli.interrupts import watch_for_interrupts
        from seqgen.cli.streams import prepare_streams

        prepare_streams()
        # Importing numba, solving and exiting all make many objects and little garbage.
        gc.set_threshold(200_000, 20, 100)
        with watch_for_interrupts():
            status = invoke(sys.argv[1:])
    except KeyboardInterrupt:
        status = _INTERRUPTED
    gc.freeze()
    sys.exit(status)


def invoke(arguments: list[str]) -> int:
    """Run a command line, and return its exit status."""
    from seqgen.cli.group import run_command_line

    try:
        return run_command_line(arguments)
    except KeyboardInterrupt:
        return _INTERRUPTED
