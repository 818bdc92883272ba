"""A census of independent windows on a Dask cluster. The scheduler gives a lost worker's windows to others."""

import logging
import sys
import threading
import uuid
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from time import perf_counter
from typing import TYPE_CHECKING, Any

from seqgen.core.blocks import Tally
from seqgen.core.game import Game, Measure
from seqgen.core.registry import get_game, is_built_in
from seqgen.engines.engine import Engine
from seqgen.engines.jobs import Job
from seqgen.errors import BadInput, Undecided
from seqgen.support.reporting import log
from seqgen.version import __version__

if TYPE_CHECKING:
    from seqgen.kernels.base import WindowKernel

_TASK_SECONDS = 1.0
_CONNECT_SECONDS = 10


@dataclass(frozen=True)
class _Order:
    """A job as workers get it: a built-in game by name, and a plugin's pickled whole."""

    token: str
    version: str
    game: str | bytes
    measure: Measure
    misere: bool
    job: Job
    start: int
    stop: int


def cluster_tallies(address: str, engine: Engine, start: int, stop: int) -> Iterator[tuple[int, Tally]]:
    try:
        import distributed
    except ImportError:
        raise BadInput(
            '--scheduler needs Dask: install seqgen with its extra, as in pip install ".[cluster]"'
        ) from None
    job = replace(engine.job, engine="kernel", jobs=1)
    order = _Order(uuid.uuid4().hex, __version__, _packed(engine.game), engine.measure, engine.misere, job, start, stop)
    with ExitStack() as stack:
        where: Any = address
        if address == "local":
            where = stack.enter_context(
                distributed.LocalCluster(
                    n_workers=engine.job.threads,
                    threads_per_worker=1,
                    host="127.0.0.1",
                    dashboard_address=None,
                    scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
                    memory_limit=None,
                    silence_logs=logging.CRITICAL,
                )
            )
        try:
            client = stack.enter_context(distributed.Client(where, timeout=_CONNECT_SECONDS, set_as_default=False))
        except (OSError, ValueError) as error:
            raise BadInput(f"cannot reach a Dask scheduler at {address}: {' '.join(str(error).split())}") from None
        try:
            yield from _gather(client, order)
        except (distributed.KilledWorker, distributed.CancelledError, OSError) as error:
            raise Undecided(
                f"the cluster failed ({type(error).__name__}); with --checkpoint, a new run goes on"
            ) from None
        except ImportError as error:
            raise BadInput(f"a worker lacks a module: {error}") from None


def _packed(game: Game) -> str | bytes:
    if is_built_in(game):
        return game.name
    import cloudpickle

    if module := sys.modules.get(game.moves.__module__):
        cloudpickle.register_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(game))
    except Exception as error:
        raise BadInput(f"{game.name} cannot be sent to the workers: {error}") from None


def _gather(client: Any, order: _Order) -> Iterator[tuple[int, Tally]]:
    """Results in order, with enough windows under way that no worker idles behind a slow one."""
    running: deque[tuple[int, int, Any]] = deque()
    start, width = order.start, 1 << 22
    if not client.nthreads():
        log.warning("the cluster has no worker yet; waiting for one")
    while running or start < order.stop:
        threads = max(1, sum(client.nthreads().values()))
        for _ in range(4 * threads - len(running)):
            if start < order.stop:
                stop = min(order.stop, start + width)
                running.append((start, stop, client.submit(_count_window, order, start, stop, pure=False)))
                start = stop
        for _ in range(min(threads, len(running))):
            first, stop, future = running.popleft()
            tally, seconds = future.result()
            width = max(1 << 16, int((stop - first) * min(16.0, _TASK_SECONDS / max(seconds, 1e-3))))
            yield stop, tally


_prepared: dict[str, "WindowKernel"] = {}
_preparing = threading.Lock()


def _count_window(order: _Order, start: int, stop: int) -> tuple[Tally, float]:
    """Runs on a worker, which keeps the tables of its latest job."""
    with _preparing:
        if order.token not in _prepared:
            _prepared.clear()
            _prepared[order.token] = _kernel_for(order)
        kernel = _prepared[order.token]
    began, total = perf_counter(), Tally()
    for _, tally in kernel.tallies(start, stop):
        total.add(tally)
    return total, perf_counter() - began


def _kernel_for(order: _Order) -> "WindowKernel":
    import cloudpickle

    if order.version != __version__:
        raise BadInput(f"a worker has seqgen {__version__}, and the job comes from {order.version}")
    game = get_game(order.game) if isinstance(order.game, str) else cloudpickle.loads(order.game)
    engine = Engine(game, order.measure, order.misere, order.job)
    engine.choose(order.start, order.stop)
    if kernel := engine.windows(order.start, order.stop):
        return kernel
    raise BadInput(f"{game.name} cannot be split over a cluster: its kernel cannot serve it")
