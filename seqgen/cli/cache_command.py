import click

from seqgen.api.cache import cache_info, clear_cache
from seqgen.cli import options
from seqgen.cli.output import print_json, print_table, remark, say
from seqgen.support.numerals import size_text


@click.command("cache")
@click.argument("action", type=click.Choice(["show", "clear"], case_sensitive=False), default="show")
@click.option("--clear", is_flag=True, help="The same as `seqgen cache clear`.")
@options.format_option()
def command(action: str, clear: bool, form: str) -> None:
    """Show or clear the cache of OEIS replies.

    SEQGEN_CACHE_DIR moves it.

    \b
    Examples:
      seqgen cache
      seqgen cache clear
    """
    if clear or action == "clear":
        clear_cache()
        remark("The cache is cleared.")
    info = cache_info()
    if form == "json":
        print_json(vars(info) | {"folder": str(info.folder)})
        return
    copies = info.entries | ({"dumps for identify": info.dumps} if info.dumps else {})
    say(f"{info.folder}: {size_text(info.size) if copies else 'empty, for the current source'}")
    if copies:
        print_table([("copy", "fetched"), *copies.items()], "<<", "  ")
