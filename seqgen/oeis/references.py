"""Finds the reference for an entry: a file, the cache, the bundle or the network, in that order."""

import os
from typing import TYPE_CHECKING

from seqgen.errors import NoReference
from seqgen.oeis.bfile import read_file
from seqgen.oeis.bundled import bundled_listing
from seqgen.oeis.listings import Listing
from seqgen.oeis.locations import cache_folder, is_offline
from seqgen.support.files import FilePath, shown_name
from seqgen.support.reporting import log

if TYPE_CHECKING:
    from seqgen.oeis.fetching import Copy


def listing_from_file(path: FilePath) -> Listing:
    bfile = read_file(path)
    return Listing("file", shown_name(path), bfile.first, bfile.terms)


def stored_listing(a_number: str) -> Listing | None:
    """The cached copy, or else the bundled one. Nothing is fetched."""
    # Most users have no cache, and need not wait for the import of its database.
    if os.path.exists(cache_folder()):
        from seqgen.oeis.cache import Cache
        from seqgen.oeis.fetching import cached_copy

        if copy := cached_copy(Cache(), a_number):
            return copy.listing(a_number, "cache")
    return bundled_listing(a_number)


def downloaded(a_number: str, offline: bool) -> "Copy":
    if offline or is_offline():
        raise NoReference(f"{a_number} cannot be fetched offline")
    from seqgen.oeis.cache import Cache
    from seqgen.oeis.fetching import download

    return download(Cache(), a_number)


def find_listing(a_number: str, refresh: bool = False, offline: bool = False) -> Listing:
    listing = stored_listing(a_number)
    if listing and not refresh:
        return listing
    try:
        return downloaded(a_number, offline).listing(a_number, "network")
    except NoReference as error:
        if not listing:
            raise NoReference(f"{error}; there is no cached or bundled copy") from None
        log.warning(f"{error}; using {listing.description}")
        return listing
