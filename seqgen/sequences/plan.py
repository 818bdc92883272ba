"""Which positions a job reads, and which index its first term gets."""

from dataclasses import dataclass

from seqgen.engines.jobs import Job
from seqgen.sequences.targets import Target
from seqgen.sequences.views import LISTS, SELECTIONS


@dataclass(frozen=True)
class Alignment:
    """Ranks `start` to `stop` are read, and the first `surplus` terms dropped.

    `offset` is the index of the next term, or None for a list cut by `--start`.
    """

    start: int
    stop: int | None
    offset: int | None
    is_cut: bool
    surplus: int = 0


def align(target: Target, job: Job) -> Alignment:
    game, view, wanted = target.game, target.view, target.offset
    origin = game.first if game.positions is None else 0
    start, stop = job.span_from(0, str(target)) if view.is_line else job.span(game)
    is_cut = start > origin
    is_table = view.base not in LISTS or view.has("completion")
    offset = origin if is_table else 1
    for step in view.steps:
        if step.name in SELECTIONS:
            offset, is_table = int(step.name != "first"), False
        elif step.name == "shift" and step.value < 0:
            offset -= step.value
        elif step.name == "lead" and is_table and not is_cut:
            offset -= 1
    if is_cut and not is_table:
        return Alignment(start, stop, None, is_cut)
    if wanted is not None and not view.is_indexed_by_position(game):
        offset = wanted
    offset += start - origin
    if wanted is None or wanted <= offset:
        return Alignment(start, stop, offset, is_cut)
    if view.has("lead") and not is_cut:
        return Alignment(start, stop, wanted, is_cut, wanted - offset)
    return Alignment(start + wanted - offset, stop, wanted, True)
