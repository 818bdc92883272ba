"""A two-heap game as a grid."""

from math import isqrt

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from seqgen.api.plot.style import GREY, MEASURE_LABELS, OUTCOME_COLOURS, OUTCOME_LABELS, title_of
from seqgen.core.game import ENDLESS, N, P
from seqgen.engines.engine import Engine
from seqgen.engines.jobs import Job
from seqgen.errors import BadInput
from seqgen.sequences.targets import Target
from seqgen.solvers.reference import BYTES_PER_POSITION
from seqgen.support.machine import require_memory
from seqgen.support.reporting import report_progress

_DEFAULT_SIDE = 41
_PALE = "#f8ecd0"


def draw_grid(axes: Axes, target: Target, job: Job) -> None:
    """`limit` bounds each heap; `terms` asks for a square of about that many cells."""
    game, view = target.game, target.view
    if job.start is not None:
        raise BadInput("a grid begins at the first position: leave out --start")
    side = isqrt(job.terms - 1) + 1 if job.terms else _DEFAULT_SIDE if job.limit is None else job.limit + 1
    require_memory(2 * BYTES_PER_POSITION * side**2, f"a grid of {side:,} by {side:,}")
    cells = [(x, y) for x in range(side) for y in range(side)]
    grid = np.ma.array(np.zeros((side, side), np.int64), mask=True)
    done = 0
    for block in Engine(game, view.measure, view.misere, job).blocks_at(cells):
        for (x, y), value in zip(block.positions, block.values, strict=True):
            grid[y, x] = value
        report_progress(done := done + len(block), len(cells))
    figure = axes.get_figure(root=True)
    assert figure
    figure.set_size_inches(6.5, 6)
    colours = {ENDLESS: GREY, P: OUTCOME_COLOURS[P], N: _PALE}
    if view.measure == "outcome":
        axes.imshow(grid, cmap=ListedColormap(list(colours.values())), vmin=-1, vmax=1, origin="lower")
        keys = [
            Patch(color=colours[each], label=OUTCOME_LABELS[each]) for each in (P, N, ENDLESS) if (grid == each).any()
        ]
    else:
        axes.imshow(np.ma.masked_not_equal(grid, ENDLESS), cmap=ListedColormap([GREY]), origin="lower")
        image = axes.imshow(np.ma.masked_equal(grid, ENDLESS), cmap="viridis", origin="lower")
        figure.colorbar(image, label=MEASURE_LABELS[view.measure], shrink=0.8, ticks=MaxNLocator(integer=True))
        keys = [Patch(color=GREY, label="endless play")] if (grid == ENDLESS).any() else []
    if keys:
        figure.legend(handles=keys, loc="outside lower center", ncols=3, frameon=False, fontsize="small")
    axes.set(title=title_of(target), xlabel="first heap", ylabel="second heap")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
