"""Finds the reference for an entry: a file, the cache, the bundle or the network, in that order."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from seqgen.errors import NoReference
from seqgen.oeis.bfile import read_file
from seqgen.oeis.bundled import bundled_listing
from seqgen.oeis.listings import Listing
from seqgen.oeis.locations import cache_folder, is_offline
from seqgen.support.anumbers import bfile_name, is_a_number, parse_a_number
from seqgen.support.files import FilePath, shown_name
from seqgen.support.reporting import log

if TYPE_CHECKING:
    from seqgen.oeis.fetching import Copy


def listing_from_file(path: FilePath) -> Listing:
    bfile = read_file(path)
    return Listing("file", shown_name(path), bfile.first, bfile.terms)


def listing_at_hand(a_number: str) -> Listing | None:
    """The cached copy, or else the bundled one. Nothing is fetched."""
    # Most users have no cache, and need not wait for the import of its database.
    if os.path.exists(cache_folder()):
        from seqgen.oeis.cache import Cache
        from seqgen.oeis.fetching import cached_copy

        if copy := cached_copy(Cache(), a_number):
            return copy.listing(a_number, "cache")
    return bundled_listing(a_number)


def _downloaded(a_number: str, offline: bool) -> "Copy":
    if offline or is_offline():
        raise NoReference(f"{a_number} cannot be fetched offline")
    from seqgen.oeis.cache import Cache
    from seqgen.oeis.fetching import download

    return download(Cache(), a_number)


def find_listing(a_number: str, refresh: bool = False, offline: bool = False) -> Listing:
    listing = listing_at_hand(a_number)
    if listing and not refresh:
        return listing
    try:
        return _downloaded(a_number, offline).listing(a_number, "network")
    except NoReference as error:
        if not listing:
            raise NoReference(f"{error}; there is no cached or bundled copy") from None
        log.warning(f"{error}; using {listing.description}")
        return listing


@dataclass(frozen=True)
class Fetched:
    """An entry that is now in the cache. `uploaded` is false where the site made the b-file from the entry."""

    id: str
    name: str
    offset: int
    available: int
    uploaded: bool
    dead: bool


def fetch(a_number: str, *, offline: bool = False) -> Fetched:
    """Bring an entry and its b-file into the cache, or revalidate the copy there."""
    a_number = parse_a_number(a_number)
    copy = _downloaded(a_number, offline)
    page, bfile = copy.page, copy.bfile
    uploaded = bool(bfile and not bfile.synthesized)
    return Fetched(a_number, page.name, page.offset, len((bfile or page).terms), uploaded, page.dead)


@dataclass(frozen=True)
class CacheInfo:
    """`entries` maps each cached A-number to the date of its copy; `dumps` is the date of `identify`'s."""

    folder: Path
    size: int
    entries: dict[str, str]
    dumps: str | None


def cache_info() -> CacheInfo:
    """The copies that would be used now: those for the OEIS, or for the mirror that is set. `size` counts all."""
    from seqgen.oeis.cache import Cache
    from seqgen.oeis.dumps import NAMES

    cache = Cache()
    a_numbers = filter(is_a_number, cache.names())
    entries = {name: records[0].date for name in a_numbers if (records := cache.get(name, bfile_name(name)))}
    dumps = cache.get(*NAMES)
    return CacheInfo(cache.folder, cache.size(), entries, dumps[0].date if dumps else None)


def clear_cache() -> None:
    """Remove every copy from the cache, whatever its source."""
    from seqgen.oeis.cache import Cache

    Cache().clear()
