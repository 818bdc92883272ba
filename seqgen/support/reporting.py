"""How long jobs tell of their progress, and pass on remarks, without printing anything themselves."""

import logging
from collections.abc import Callable
from contextvars import ContextVar

log = logging.getLogger("seqgen")

# Called with the work done and its total, if that is known.
progress_listener: ContextVar[Callable[[int, int | None], None] | None] = ContextVar("progress", default=None)


def report_progress(done: int, total: int | None) -> None:
    if listener := progress_listener.get():
        listener(done, total)
