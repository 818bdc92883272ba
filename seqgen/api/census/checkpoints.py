"""The saved state of a census. docs/formats.md describes the file."""

import hashlib
import json
import os
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from time import monotonic
from typing import Any

import numpy as np

from seqgen.core.blocks import Block, Tally
from seqgen.core.budget import Budget
from seqgen.core.game import Measure
from seqgen.core.positions import Position, Sum
from seqgen.engines.engine import Engine
from seqgen.errors import BadInput
from seqgen.solvers.moves import Mover
from seqgen.support.files import FilePath, read_limited, whole_file
from seqgen.support.machine import available_memory

VERSION = 1
_MAGIC = b"seqgen checkpoint "
_SECONDS_BETWEEN_SAVES = 1.0
_LEADING_PROBES = 128
_PROBE_OPTIONS = 2000
_TYPES = ("|i1", "<i2", "<i4", "<i8")


class Checkpoint:
    """The tally of the ranks from `start` to `done`, and the earlier values that later ones depend on."""

    def __init__(self, path: FilePath, engine: Engine, start: int, stop: int) -> None:
        self.path, self.engine = path, engine
        self.tally, self.done, self._start = Tally(), start, start
        self._job = {"game": engine.game.name, "sequence": engine.measure, "misere": engine.misere, "start": start}
        self._probes: dict[int, str] = {}
        self._kept: Measure = engine.measure
        self._origin = self._end = start
        self._chunks: list[tuple[str, bytes]] = []
        self._due = 0.0
        if os.path.lexists(path):
            self._load()
            if self.done > stop:
                raise self._refusal(f"has already counted {self.done - start:,} positions, more than this job covers")
        else:
            self.save()

    def _refusal(self, problem: str) -> BadInput:
        return BadInput(f"the checkpoint {self.path} {problem}; it is left as it is")

    def _load(self) -> None:
        content = read_limited(self.path, available_memory())
        first_line, _, rest = content.partition(b"\n")
        version, _, digest = first_line.removeprefix(_MAGIC).partition(b" ")
        if not first_line.startswith(_MAGIC) or not version.isdigit() or len(version) > 9:
            raise self._refusal("is damaged, or is not a checkpoint")
        if int(version) != VERSION:
            raise self._refusal(f"has format version {int(version)}, and this seqgen reads version {VERSION}")
        if hashlib.sha256(rest).hexdigest().encode() != digest:
            raise self._refusal("is damaged: its checksum is wrong")
        line, _, packed = rest.partition(b"\n")
        header = json.loads(line)
        if (job := header["job"]) != self._job:
            described = f"{job['game']}, {'misère ' * job['misere']}{job['sequence']}, from {job['start']}"
            raise self._refusal(f"is from another job ({described})")
        if any(self._probe(rank) != moves for rank, moves in header["moves"]):
            raise self._refusal(f"is from another job: the moves of {job['game']} have changed")
        self.done = header["done"]
        rows = header["tally"]
        self.tally = Tally(Counter({value: count for value, count, _ in rows}), {value: at for value, _, at in rows})
        history = header["history"]
        self._kept, self._origin, self._end = history["sequence"], history["start"], history["stop"]
        at = 0
        for kind, size in history["chunks"]:
            self._chunks.append((kind, packed[at : (at := at + size)]))

    def _probe(self, rank: int) -> str:
        """A digest of the moves from one position, which tells an edited rule from the one that was counted."""
        if rank not in self._probes:
            game, budget = self.engine.game, Budget()
            position = rank if game.positions is None else next(islice(iter(game.space), rank, None), None)
            text = "many"
            with budget.attempt(_PROBE_OPTIONS):
                text = _canonical(frozenset(() if position is None else Mover(game, budget).one_by_one(position)))
            self._probes[rank] = hashlib.sha256(text.encode()).hexdigest()[:12]
        return self._probes[rank]

    def _probed_ranks(self) -> Iterator[int]:
        yield from range(self._start, min(self.done, self._start + _LEADING_PROBES))
        distance = _LEADING_PROBES
        while self._start + distance < self.done:
            yield self._start + distance
            distance = distance * 3 // 2 + 1

    def restore(self) -> int:
        """Hand the kept values to the engine, and return the rank from which it should give blocks."""
        arrays = (np.frombuffer(zlib.decompress(packed), kind) for kind, packed in self._chunks)
        return min(self.done, self.engine.restore(self._kept, self._origin, arrays, self.done))

    def remember(self, rank: int, block: Block) -> None:
        if not len(block):
            return
        kept, values = self.engine.basis(block)
        if kept != self._kept or not self._origin <= rank <= self._end:
            self._kept, self._origin, self._end, self._chunks = kept, rank, rank, []
        array = np.asarray(values)[self._end - rank :]
        if len(array):
            kind = next(kind for kind in _TYPES if array.max() <= np.iinfo(kind).max)
            self._chunks.append((kind, zlib.compress(array.astype(kind, copy=False).tobytes(), 1)))
            self._end += len(array)

    def advance(self, done: int) -> None:
        self.done = done
        if monotonic() >= self._due:
            self.save()

    def save(self) -> None:
        began = monotonic()
        header: dict[str, Any] = {
            "job": self._job,
            "moves": [[rank, self._probe(rank)] for rank in self._probed_ranks()],
            "done": self.done,
            "tally": [[value, count, self.tally.first[value]] for value, count in sorted((+self.tally.counts).items())],
            "history": {
                "sequence": self._kept,
                "start": self._origin,
                "stop": self._end,
                "chunks": [[kind, len(packed)] for kind, packed in self._chunks],
            },
        }
        rest = b"".join([json.dumps(header).encode(), b"\n", *(packed for _, packed in self._chunks)])
        with whole_file(self.path, force=True) as stream:
            stream.write(b"%s%d %s\n" % (_MAGIC, VERSION, hashlib.sha256(rest).hexdigest().encode()))
            stream.write(rest)
        self._due = monotonic() + max(_SECONDS_BETWEEN_SAVES, 10 * (monotonic() - began))


def _canonical(position: Position) -> str:
    """The same text in every process, whatever the order of a set."""
    if isinstance(position, frozenset | Sum):
        parts = position.parts if isinstance(position, Sum) else position
        return "{" + ",".join(sorted(map(_canonical, parts))) + "}"
    if isinstance(position, tuple):
        return "(" + ",".join(map(_canonical, position)) + ")"
    if isinstance(position, int):
        return hex(position)
    return repr(position) if isinstance(position, str) else type(position).__name__
