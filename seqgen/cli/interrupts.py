"""Ctrl-C ends the process within a second, even inside a compiler, a huge multiplication or a long clean-up."""

import os
import signal
import sys
import threading
import time

from seqgen.support.files import discard_unfinished

INTERRUPTED = 130
_GRACE_SECONDS = 0.5
_SHOW_CURSOR = b"\x1b[?25h\n"


def watch_for_interrupts() -> None:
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
    _end(INTERRUPTED)


def _end(status: int) -> None:
    discard_unfinished()
    if os.isatty(2):
        os.write(2, _SHOW_CURSOR)
    os._exit(status)
