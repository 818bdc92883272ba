"""Sequences: a table as a scatter plot or a density image, a list as its density, and differences."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from seqgen.api.plot.histogram import Array, Histogram
from seqgen.api.plot.style import (
    BLUE,
    GREY,
    MEASURE_LABELS,
    OUTCOME_COLOURS,
    OUTCOME_LABELS,
    RED,
    legend_below,
    title_of,
)
from seqgen.api.verify.comparison import Comparison
from seqgen.api.verify.verifying import fitted
from seqgen.core.game import ENDLESS, N, P
from seqgen.engines.jobs import Job
from seqgen.errors import BadInput
from seqgen.oeis.references import find_listing, listing_from_file
from seqgen.sequences.plan import align
from seqgen.sequences.stream import Stream
from seqgen.sequences.targets import Target
from seqgen.support.files import FilePath

_MOST_POINTS = 20_001
_SAMPLE_GROWTH = 1.01


def draw_sequence(axes: Axes, target: Target, job: Job) -> None:
    stream, view = Stream(target, job), target.view
    axes.set_title(title_of(target))
    if view.base == "outcome" and not view.steps:
        _draw_outcome_shares(axes, stream)
    elif view.is_increasing(target.game) and not view.has("records", "lead", "shift"):
        _draw_density(axes, stream, job)
    else:
        _draw_table(axes, stream)


def _arrays(stream: Stream) -> Iterator[Array]:
    for block in stream:
        try:
            yield np.asarray(block.values, np.int64 if isinstance(block.values, list) else None)
        except OverflowError:
            raise BadInput("a term is too large to draw: it passes 63 bits") from None


def _label_table(axes: Axes, target: Target, offset: int, length: int) -> int:
    """Gives the index that is drawn at 0: far out, floats could not tell neighbours apart."""
    view = target.view
    origin = offset if abs(offset) > 1000 * length + 10**6 else 0
    name = "position n" if view.is_indexed_by_position(target.game) and not view.is_line else "index n"
    axes.set_xlabel(f"{name} \N{MINUS SIGN} {origin:,}" if origin else name)
    is_plain = view.is_table and view.measure != "outcome" and not view.has("plus")
    axes.set_ylabel(MEASURE_LABELS[view.measure] if is_plain else "a(n)")
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    return origin


def _draw_table(axes: Axes, stream: Stream) -> None:
    histogram, kept = Histogram(), []
    for values in _arrays(stream):
        histogram.add(values)
        if histogram.length <= _MOST_POINTS:
            kept.append(values)
    if not histogram.length:
        raise BadInput(f"{stream.target} has no term in this range")
    offset = 1 if stream.offset is None else stream.offset
    left = offset - _label_table(axes, stream.target, offset, histogram.length)
    if histogram.length > _MOST_POINTS:
        _draw_image(axes, histogram, left)
        return
    values, view = np.concatenate(kept), stream.view
    indices, size = np.arange(len(values)) + left, _point_size(len(values))
    groups = [(np.ones(len(values), bool), BLUE, "")]
    if view.is_table and not view.steps and view.measure != "outcome":
        lost = values == 0 if view.measure == "grundy" else (values % 2 == view.misere) & (values >= 0)
        groups = [(~lost & (values >= 0), OUTCOME_COLOURS[N], OUTCOME_LABELS[N]), (lost, BLUE, OUTCOME_LABELS[P])]
        groups.append((values == ENDLESS, GREY, "endless play, drawn at \N{MINUS SIGN}1"))
    for chosen, colour, label in groups:
        if chosen.any():
            axes.scatter(indices[chosen], values[chosen], s=size, color=colour, label=label, linewidths=0)
    if len(groups) > 1:
        legend_below(axes, 30 / size)


def _point_size(count: int) -> float:
    return float(np.clip(8000 / count, 3, 25))


def _draw_image(axes: Axes, histogram: Histogram, left: int) -> None:
    cells = histogram.cells[:, : histogram.columns]
    rows = int(np.flatnonzero(cells.any(axis=1)).max(initial=0)) + 1
    shares = cells[:rows] / (cells.sum(axis=0) + histogram.endless[: histogram.columns])
    extent = (left, left + histogram.columns * histogram.width, -0.5, rows * histogram.height - 0.5)
    image = axes.imshow(
        np.ma.masked_equal(shares, 0),
        norm=LogNorm(vmin=min(0.1, shares[shares > 0].min(initial=1)), vmax=1),
        cmap="viridis_r",
        origin="lower",
        aspect="auto",
        extent=extent,
        interpolation="nearest",
    )
    axes.set_xlim(left, left + histogram.length)
    axes.figure.colorbar(image, label=f"share of each {histogram.width:,} consecutive terms")
    if endless := int(histogram.endless.sum()):
        axes.set_title(f"{axes.get_title()}\nendless play ({endless / histogram.length:.1%}) is left out")


def _draw_outcome_shares(axes: Axes, stream: Stream) -> None:
    counts: Counter[int] = Counter()
    samples: list[tuple[int, Counter[int]]] = []
    seen, due = 0, 1
    for block in stream:
        while len(block):
            part, block = block[: due - seen], block[due - seen :]
            counts += part.tally().counts
            seen += len(part)
            if seen == due:
                samples.append((seen, counts.copy()))
                due = int(due * _SAMPLE_GROWTH) + 1
    samples.append((seen, counts))
    samples = [sample for sample in samples if sample[0] >= min(10, seen)]
    for outcome in (P, N, ENDLESS):
        if counts[outcome]:
            shares = [sample[outcome] / size for size, sample in samples]
            label = f"{OUTCOME_LABELS[outcome]}: {shares[-1]:#.4g}"
            axes.plot([size for size, _ in samples], shares, color=OUTCOME_COLOURS[outcome], label=label)
    start = f"from {stream.offset:,}" if stream.view.is_numbered(stream.game) else "in order"
    axes.set(xscale="log", xlabel=f"number of positions, {start}", ylabel="share of those positions")
    if min(counts.values(), default=0) < seen / 50:
        axes.set_yscale("log")
    else:
        axes.set_ylim(0, 1)
    axes.grid(alpha=0.3)
    legend_below(axes)


def _draw_density(axes: Axes, stream: Stream, job: Job) -> None:
    span = align(stream.target, job)
    counts: list[int] = []
    widths: list[int] = []
    seen, due, last = 0, 1, span.start
    for block in stream:
        while due <= seen + len(block):
            counts.append(due)
            widths.append(block.values[due - seen - 1] - span.start + 1)
            due = int(due * _SAMPLE_GROWTH) + 1
        seen, last = seen + len(block), block.values[-1]
    if not seen:
        raise BadInput(f"{stream.target} has no term in this range")
    counts.append(seen)
    widths.append((span.stop or last + 1) - span.start)
    shares = np.array(counts) / np.array(widths, float)
    axes.plot(widths, shares, color=BLUE)
    axes.set_title(f"{axes.get_title()}\n{seen:,} of {widths[-1]:,} positions: a density of {shares[-1]:#.4g}")
    axes.set(xscale="log", xlabel=f"number of positions, from {span.start:,}", ylabel="share that is in the list")
    if shares[-1] < 0.02:
        axes.set_yscale("log")
    else:
        axes.set_ylim(0, 1.02)
    axes.grid(alpha=0.3)


def draw_differences(
    axes: Axes, target: Target, job: Job, against: str | None, bfile: FilePath | None, offline: bool
) -> None:
    a_number = target.a_number(against)
    if bfile is not None:
        listing = listing_from_file(bfile)
    elif a_number:
        listing = find_listing(a_number, offline=offline)
    else:
        raise BadInput("name the reference: give an A-number as the target, --against or --bfile")
    comparison = Comparison(fitted(target, a_number, listing, job), listing, job, a_number)
    verdict, reference = comparison.verdict(), comparison.reference
    if comparison.undecided:
        raise comparison.undecided
    if not reference or max(map(abs, reference)) >> 63:
        raise BadInput("the reference has no term in this range, or one too large to draw")
    left = _label_table(axes, comparison.target, comparison.low, len(reference))
    size = _point_size(len(reference))
    step = len(reference) // (5 * _MOST_POINTS) + 1
    indices = np.arange(0, len(reference), step) + (comparison.low - left)
    axes.scatter(indices, reference[::step], s=size, color="#bbbbbb", label="reference", linewidths=0)
    marks = verdict.differences[:_MOST_POINTS]
    wrong = [(index - left, theirs) for index, theirs, _ in marks if theirs is not None]
    right = [(index - left, ours) for index, _, ours in marks if ours is not None]
    for points, colour, marker, label in (
        (wrong, RED, "x", "wrong in the reference"),
        (right, BLUE, ".", "proved value"),
    ):
        if points:
            label = label if wrong else "omitted from the reference"
            axes.scatter(
                [x for x, _ in points],
                [y for _, y in points],
                s=size * (4 if marker == "x" else 7),
                color=colour,
                marker=marker,
                label=label,
                linewidths=0.7,
            )
    name = a_number or listing.description
    axes.set_title(
        f"{name} against {comparison.target}\n{len(verdict.differences):,} differences in {len(reference):,} terms"
    )
    legend_below(axes, 12 / size)
