"""Ctrl-C ends the process within a second, even inside a compiler, a huge multiplication or a long clean-up."""

import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from seqgen.support.files import discard_unfinished

_INTERRUPTED = 128 + signal.SIGINT
_GRACE_SECONDS = 0.5
_SHOW_CURSOR = b"\x1b[?25h\n"

interrupted = threading.Event()


@contextmanager
def watch_for_interrupts() -> Iterator[None]:
    """A library that is interrupted may raise something else, or nothing. The command ends as interrupted anyway."""

    def note(_number: int, _frame: object) -> None:
        interrupted.set()
        raise KeyboardInterrupt

    # A command that was started with Ctrl-C ignored keeps to that.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, note)
    _start_watchdog()
    try:
        yield
    finally:
        if interrupted.is_set():
            raise KeyboardInterrupt


def _start_watchdog() -> None:
    # Windows cannot wake a thread through a pipe; there, Python's own handling has to do.
    if sys.platform == "win32":
        return
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    signal.set_wakeup_fd(writer)
    threading.Thread(target=_end_after_interrupt, args=(reader,), daemon=True).start()
    signal.signal(signal.SIGTERM, lambda number, _frame: _end(128 + number))
    # After such an end, multiprocessing's helper process tidies up, and need not say so.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
    report_unraisable = sys.unraisablehook
    sys.unraisablehook = lambda event: None if event.exc_type is KeyboardInterrupt else report_unraisable(event)


def _end_after_interrupt(reader: int) -> None:
    while signal.SIGINT not in os.read(reader, 64):
        pass
    time.sleep(_GRACE_SECONDS)
    _end(_INTERRUPTED)


def _end(status: int) -> None:
    discard_unfinished()
    if os.isatty(2):
        os.write(2, _SHOW_CURSOR)
    os._exit(status)
