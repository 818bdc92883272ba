import click

from seqgen.certificates.checking import check
from seqgen.cli.progress import progress
from seqgen.core.positions import brief
from seqgen.support.numerals import counted


@click.command("check")
@click.argument("file", type=click.Path())
@click.option(
    "--bfile",
    type=click.Path(),
    metavar="FILE",
    help="Also check that the certificate proves each remoteness in this b-file.",
)
def command(file: str, bfile: str | None) -> None:
    """Check a certificate against the game's move function alone.

    A certificate for a plugin's game needs the same --plugin: the file itself can load nothing.

    \b
    Example:
      seqgen check googol.json
    """
    with progress(f"checking {file}"):
        checked = check(file, bfile=bfile)
    game = checked.game + " (misère)" * checked.misere
    (position, outcome, remoteness), last = checked.claims[0], checked.claims[-1].position
    if len(checked.claims) > 1:
        span = f"{len(checked.claims):,} positions, {brief(position)} to {brief(last)}"
        claim = f"the outcome and remoteness of {span}, are as stated"
    else:
        claim = f"{brief(position)} is " + (
            "a draw" if remoteness is None else f"{outcome}, with remoteness {remoteness}"
        )
    click.echo(f"The certificate holds ({counted(checked.facts, 'fact')}): in {game}, {claim}.")
    if bfile:
        click.echo(f"It proves every term of {bfile}.")
