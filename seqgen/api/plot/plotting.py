"""`plot`: chooses the picture that suits a target, and saves it."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from seqgen.core.game import Game
from seqgen.core.positions import Position
from seqgen.engines.jobs import Job, Options
from seqgen.errors import BadInput
from seqgen.sequences.targets import resolve
from seqgen.support.files import FilePath, is_own, require_writable, whole_file

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MARK = "Drawn by seqgen"


def plot(
    target: str | Game,
    path: FilePath | None = None,
    *,
    proof: Position | None = None,
    differences: bool = False,
    against: str | None = None,
    bfile: FilePath | None = None,
    offline: bool = False,
    force: bool = False,
    **options: Unpack[Options],
) -> "Figure":
    """Draw a sequence, its `differences` from a reference, or the `proof` of one position.

    The figure is returned, and saved if `path` names a PNG or SVG file. It needs the extra `plot`.
    """
    job = Job.of(options)
    resolved = resolve(target, job)
    kind = Path(path).suffix.lower().lstrip(".") if path is not None else ""
    if path is not None:
        if kind not in ("png", "svg"):
            raise BadInput(f"cannot draw to {path}: the name must end in .png or .svg")
        force = force or is_own(path, _MARK.encode())
        require_writable(path, force)
    try:
        from seqgen.api.plot import grids, proofs, series, style
    except ImportError:
        raise BadInput('plot needs matplotlib: install seqgen with its extra, as in pip install ".[plot]"') from None
    figure, axes = style.new_figure()
    game, view = resolved.game, resolved.view
    if proof is not None:
        proofs.draw_proof(axes, game, proof, view.misere, job)
    elif differences or against or bfile is not None:
        series.draw_differences(axes, resolved, job, against, bfile, offline)
    elif game.space.width == 2 and not view.steps and not (view.is_line or view.has("completion")):
        grids.draw_grid(axes, resolved, job)
    elif not view.gives_numbers(game):
        raise BadInput(f"the terms of {resolved} are not numbers, so there is nothing to draw")
    else:
        if (
            not job.is_bounded
            and view.is_numbered(game)
            and not view.is_line
            and not (resolved.entry and resolved.entry.reach)
        ):
            job = replace(job, limit=(game.first if job.start is None else job.start) + 1000)
        series.draw_sequence(axes, resolved, job)
    if path is not None:
        with whole_file(path, force) as stream:
            figure.savefig(stream, format=kind, metadata={"Software" if kind == "png" else "Creator": _MARK})
    return figure
