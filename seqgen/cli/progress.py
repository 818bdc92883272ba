"""A progress bar, on a terminal only, once a job has run for a second."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from seqgen.cli.alarm import alarm_after
from seqgen.support.reporting import progress_listener

_DELAY_SECONDS = 1.0
_REFRESH_SECONDS = 0.1


class Bar:
    """A thread draws it, so that it moves while a search or the compiler holds the main one."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._state: tuple[int, int | None] = 0, None
        self._finished = threading.Event()
        self._painter = threading.Thread(target=self._paint, daemon=True)
        if sys.stderr.isatty():
            self._painter.start()

    def report(self, done: int, total: int | None) -> None:
        self._state = done, total

    def close(self) -> None:
        self._finished.set()
        if self._painter.is_alive():
            self._painter.join()

    def _paint(self) -> None:
        if self._finished.wait(_DELAY_SECONDS):
            return
        from rich import progress as columns
        from rich.console import Console

        label = columns.TextColumn("{task.description}", markup=False)
        parts = label, columns.BarColumn(), columns.TaskProgressColumn(), columns.TimeRemainingColumn()
        with columns.Progress(
            *parts, console=Console(file=sys.stderr), transient=True, auto_refresh=False, redirect_stdout=False
        ) as bar:
            task = bar.add_task(self._label, total=None)
            while not self._finished.wait(_REFRESH_SECONDS):
                done, total = self._state
                bar.update(task, completed=done, total=total, refresh=True)


@contextmanager
def progress(label: str, seconds: float | None = None) -> Iterator[Bar]:
    """Wraps a command's work: with a bar, and with an alarm for `--seconds`."""
    bar = Bar(label)
    token = progress_listener.set(bar.report)
    try:
        with alarm_after(seconds):
            yield bar
    finally:
        progress_listener.reset(token)
        bar.close()
