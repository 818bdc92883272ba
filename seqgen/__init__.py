"""Proved integer sequences from impartial games, checked against the OEIS."""

from seqgen import games as _built_in_games  # noqa: F401
from seqgen.api.census.counting import Census, census
from seqgen.api.export import Export, export
from seqgen.api.identify import Match, identify
from seqgen.api.period import Period, period
from seqgen.api.play import Board, play
from seqgen.api.plot.plotting import plot
from seqgen.api.run import Terms, run
from seqgen.api.solve.solving import Solution, solve
from seqgen.api.verify.verdicts import Difference, Verdict
from seqgen.api.verify.verifying import verify, verify_all
from seqgen.certificates.checking import Checked, check
from seqgen.certificates.proving import prove
from seqgen.core.game import Entry, Game, Sum
from seqgen.core.positions import pairs, tuples
from seqgen.core.registry import game, get_game, list_games, load_plugin
from seqgen.core.structures import Octal, PrimeSignature, PutOrTake, Subtraction
from seqgen.errors import BadInput, CheckFailed, NoReference, SeqgenError, Undecided
from seqgen.oeis.references import CacheInfo, Fetched, cache_info, clear_cache, fetch
from seqgen.version import __version__

__all__ = [
    "BadInput",
    "Board",
    "CacheInfo",
    "Census",
    "CheckFailed",
    "Checked",
    "Difference",
    "Entry",
    "Export",
    "Fetched",
    "Game",
    "Match",
    "NoReference",
    "Octal",
    "Period",
    "PrimeSignature",
    "PutOrTake",
    "SeqgenError",
    "Solution",
    "Subtraction",
    "Sum",
    "Terms",
    "Undecided",
    "Verdict",
    "__version__",
    "cache_info",
    "census",
    "check",
    "clear_cache",
    "export",
    "fetch",
    "game",
    "get_game",
    "identify",
    "list_games",
    "load_plugin",
    "pairs",
    "period",
    "play",
    "plot",
    "prove",
    "run",
    "solve",
    "tuples",
    "verify",
    "verify_all",
]
