"""Work spread over processes that end with their parent."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from seqgen.errors import Undecided

T = TypeVar("T")
R = TypeVar("R")


def map_unordered(function: Callable[[T], R], items: list[T], processes: int) -> Iterator[R]:
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(min(processes, len(items)), multiprocessing.get_context("spawn"), _serve_parent)
    try:
        # Workers inherit the blocked signal, so a Ctrl-C while they start up prints no traceback.
        _mask_interrupts(True)
        try:
            futures = [pool.submit(function, item) for item in items]
        finally:
            _mask_interrupts(False)
        for future in as_completed(futures):
            yield future.result()
    except BrokenProcessPool:
        raise Undecided("a worker process died, perhaps for lack of memory; try --jobs 1") from None
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        pool.shutdown(cancel_futures=True)


def _mask_interrupts(masked: bool) -> None:
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_BLOCK if masked else signal.SIG_UNBLOCK, [signal.SIGINT])


def _serve_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
