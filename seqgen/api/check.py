"""`check`: whether a certificate holds."""

from seqgen.certificates.checking import BUDGET_SCALE, Checked, check_proof
from seqgen.certificates.reading import read_proof
from seqgen.core.budget import Budget
from seqgen.core.measures.base import ENDLESS
from seqgen.core.positions import brief
from seqgen.core.registry import get_game
from seqgen.core.spaces.base import Space
from seqgen.engines.jobs import Job, Number
from seqgen.errors import CheckFailed
from seqgen.oeis.bfile import read_file
from seqgen.support.files import FilePath
from seqgen.support.long_numbers import long_numbers


@long_numbers()
def check(
    path: FilePath, *, bfile: FilePath | None = None, budget: Number | None = None, seconds: Number | None = None
) -> Checked:
    """Check a certificate. It raises CheckFailed, naming the position, unless every claim is proved.

    With `bfile`, the claims must also give each term of that table of remoteness. It raises Undecided if the
    budget runs out, which says nothing about the certificate.
    """
    job = Job.of({"budget": budget, "seconds": seconds})
    proof = read_proof(path)
    game = get_game(proof.game)
    checked = check_proof(proof, game, Budget(job.budget, job.clock, scale=BUDGET_SCALE))
    if bfile is not None:
        _require_terms(checked, game.space, bfile)
    return checked


def _require_terms(checked: Checked, space: Space, bfile: FilePath) -> None:
    table = read_file(bfile)
    proved = {position: ENDLESS if moves is None else moves for position, _, moves in checked.claims}
    for index, term in enumerate(table.terms, space.first_index if table.first is None else table.first):
        rank = space.origin + index - space.first_index
        position = space.position_at(rank) if rank >= space.origin else index
        if proved.get(position) != term:
            place = space.describe(index) if space.is_numbered else f"index {brief(index)}"
            found = proved.get(position, "nothing")
            raise CheckFailed(f"at {place}, {bfile} has {brief(term)}; the certificate proves {found}")
