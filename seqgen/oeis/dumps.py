"""The OEIS's own dumps of every entry's terms and name, kept in a form that is quick to search.

The cached body of `stripped.gz` is the heads, a NUL, then the unpacked dump. A head is the first terms of a
row, a space, and where the row begins, in hexadecimal. The body of `names.gz` is the unpacked dump.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from seqgen.errors import BadInput, NoReference
from seqgen.oeis.bundled import records
from seqgen.oeis.cache import Cache, Record
from seqgen.oeis.locations import OEIS, is_offline, source_name
from seqgen.support.reporting import log
from seqgen.support.text import gunzipped, printable

HEAD_TERMS = 14
NAMES = ("stripped.gz", "names.gz")
_MOST_UNPACKED = 600_000_000
_ROW = re.compile(rb"^A[0-9]{6,7} ((?:,-?[0-9]+){1,%d},)" % HEAD_TERMS, re.MULTILINE)


@dataclass(frozen=True)
class Dumps:
    """`date` is None where only the bundled entries are searched."""

    terms: bytes
    names: bytes
    date: str | None

    def rows_with(self, run: list[bytes]) -> Iterator[tuple[str, list[bytes]]]:
        """Each entry that has these consecutive terms among its first ones."""
        text, needle = self.terms, b"," + b",".join(run) + b","
        heads_end, at = text.index(0), 0
        while (at := text.find(needle, at, heads_end)) >= 0:
            space, at = text.index(b" ", at), text.index(b"\n", at)
            begin = heads_end + 1 + int(text[space:at], 16)
            a_number, _, terms = text[begin : text.index(b"\n", begin)].partition(b" ")
            yield a_number.decode(), terms.strip(b", \r").split(b",")

    def name_of(self, a_number: str) -> str:
        begin = self.names.find(b"\n%s " % a_number.encode()) + 1
        line = self.names[begin : self.names.index(b"\n", begin)] if begin else b""
        return printable(line.partition(b" ")[2].decode("utf-8", "replace"))


def _with_heads(dump: bytes) -> bytes:
    heads = [b"%s %x\n" % (match[1], match.start()) for match in _ROW.finditer(dump)]
    return b"".join([*heads, b"\0", dump, b"\n"])


def find_dumps(refresh: bool, offline: bool) -> Dumps:
    """The cached dumps, else the site's, else the bundled entries."""
    cache = Cache()
    copies = cache.get(*NAMES)
    problem = "offline"
    if (refresh or not copies) and not (offline or is_offline()):
        try:
            fresh = _download(cache, [copy for copy in copies if copy.source == cache.source])
            cache.put(fresh)
            copies = list(fresh.values())
        except (NoReference, BadInput) as error:
            log.warning(str(error))
            problem = "the download failed"
    if copies:
        terms, names = copies
        if terms.source != OEIS:
            log.warning(f"searching the dumps that came from {source_name(terms.source)} on {terms.date}")
        return Dumps(terms.body, names.body, terms.date)
    log.warning(
        f"there is no copy of the OEIS's dumps ({problem}): searching only the {len(records())} bundled entries"
    )
    rows = [f"{a_number} ,{','.join(map(str, record['terms']))},\n" for a_number, record in records().items()]
    return Dumps(_with_heads("".join(rows).encode()), b"", None)


def _download(cache: Cache, copies: list[Record]) -> dict[str, Record]:
    from seqgen.oeis.client import Client

    client, fresh = Client(cache), {}
    for name, copy in zip(NAMES, copies or (None, None), strict=True):
        record = client.get(f"/{name}", copy)
        if not copy or record.body is not copy.body:
            dump = gunzipped(record.body, f"the site's {name}", _MOST_UNPACKED)
            row = rb"(#.*\n|\r?\n)*A[0-9]{6,7} " + (b"," if name == "stripped.gz" else b"")
            if not re.match(row, dump[:5000]) or not (dump is not record.body or dump.endswith(b"\n")):
                raise BadInput(f"the site's {name} is not the dump that it should be")
            record = replace(record, body=_with_heads(dump) if name == "stripped.gz" else b"\n" + dump + b"\n")
        fresh[name] = record
    return fresh
