"""The machine's cores and memory."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from seqgen.errors import BadInput
from seqgen.support.numerals import size_text

T = TypeVar("T")
R = TypeVar("R")


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def available_memory() -> int:
    """The bytes that this process may take, within any container's or `ulimit`'s bound."""
    import psutil

    process = psutil.Process()
    used = process.memory_info()
    bounds = [psutil.virtual_memory().available + used.rss]
    container = Path("/sys/fs/cgroup/memory.max")
    if container.exists() and (text := container.read_text().strip()).isdigit():
        bounds.append(int(text))
    if hasattr(psutil, "RLIMIT_AS") and (most := process.rlimit(psutil.RLIMIT_AS)[0]) > 0:
        bounds.append(most - used.vms + used.rss)
    return int(min(bounds))


def require_memory(size: int, job: str) -> None:
    """Refuse a job that cannot fit, before it starts."""
    if size > 200e6 and size > (available := available_memory()):
        raise BadInput(f"{job} needs about {size_text(size)} of memory, and {size_text(available)} is free")


def map_in_order(function: Callable[[T], R], items: Iterable[T], threads: int) -> Iterator[R]:
    """`map` on threads, a few items ahead of the reader and no more."""
    if threads == 1:
        yield from map(function, items)
        return
    from concurrent.futures import Future, ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads)
    running: deque[Future[R]] = deque()
    try:
        for item in items:
            running.append(pool.submit(function, item))
            if len(running) > 2 * threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
