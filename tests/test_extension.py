"""A new view, measure or kernel is one class, and one line that registers it."""

from itertools import accumulate

import numpy as np
import pytest

import seqgen
from seqgen import Subtraction
from seqgen.core.blocks import TermBlock
from seqgen.core.measures import MEASURES
from seqgen.core.measures.base import Measure
from seqgen.core.measures.lengths import REMOTENESS
from seqgen.engines.back_ends import kernel as kernel_back_end
from seqgen.kernels import KERNELS
from seqgen.kernels.arrays import ArrayBlock
from seqgen.kernels.base import TableKernel
from seqgen.kernels.offers import Offer
from seqgen.sequences import views
from seqgen.sequences.shape import Prefix
from seqgen.sequences.steps import WORDS
from seqgen.sequences.steps.base import Step


class Greatest(Step):
    name = "greatest"

    def reshape(self, shape):
        self.require_numbers(shape)
        return shape.needing(Prefix.WHOLE)

    def apply(self, blocks, engine):
        best = 0
        for block in blocks:
            _, *terms = accumulate(block.as_list(), max, initial=best)
            best = max([best, *terms])
            yield TermBlock(block.positions, terms)


def test_a_view(cli, monkeypatch):
    monkeypatch.setattr(views, "WORDS", [*WORDS, Greatest])
    assert (
        cli("run kayles --sequence grundy:greatest --start 4 --limit 8 --format bfile").out
        == "4 3\n5 4\n6 4\n7 4\n8 4\n"
    )
    assert seqgen.run("kayles", sequence="grundy:greatest:where=4", start=8, limit=20).terms == [8, 9, 10]


class Birthday(Measure):
    name = noun = "birthday"

    def from_options(self, values, misere):
        return 1 + max(values, default=-1)


@pytest.mark.parametrize("add", [None, int.__add__])
def test_a_measure(cli, monkeypatch, add):
    measure = Birthday()
    measure.add = add
    monkeypatch.setitem(MEASURES, measure.name, measure)
    assert seqgen.run("dawsons-kayles", sequence="birthday", limit=7).terms == [0, 0, 1, 1, 2, 2, 3, 3]
    for limit in (3, 6):
        counted = seqgen.census("dawsons-kayles", sequence="birthday", limit=limit, checkpoint="state")
    assert counted.counts == {"0": 2, "1": 2, "2": 2, "3": 1}
    assert seqgen.export("mark", "out.txt", sequence="birthday", limit=9).terms == 10
    assert seqgen.verify("mark", bfile="out.txt")[0].sequence == "birthday"
    assert seqgen.plot("mark", sequence="birthday", limit=9).axes[0].get_ylabel() == "birthday"
    assert "no birthdays" in cli("run epstein --sequence birthday").refusal()


class OneStep(TableKernel):
    name = "one step"

    def __init__(self, task):
        super().__init__(task)
        (self.step,) = task.structure(Subtraction).steps

    def memory(self, start, stop):
        return 0

    def operations(self, start, stop):
        return stop - start

    def restore(self, measure, values):
        self.done += len(values)

    def advance(self, stop, horizon):
        start, self.done = self.done, stop
        return ArrayBlock(range(start, stop), np.arange(start, stop) // self.step)


def test_a_kernel(monkeypatch):
    offer = Offer(f"{__name__}.OneStep", Subtraction, (REMOTENESS,), when=lambda game: len(game.structure.steps) == 1)
    monkeypatch.setattr(kernel_back_end, "KERNELS", [*KERNELS, offer])
    counted = seqgen.census("subtraction:10^5", sequence="remoteness", limit=299_999)
    assert (counted.method, counted.counts) == ("kernel (one step)", dict.fromkeys("012", 10**5))
    options = {"sequence": "remoteness", "start": 5, "limit": 99}
    kernel, reference = (seqgen.run("subtraction:7", engine=each, **options) for each in ("kernel", "reference"))
    assert kernel.terms == reference.terms
