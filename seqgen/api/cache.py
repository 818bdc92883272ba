"""`cache`: what has been fetched."""

from dataclasses import dataclass
from pathlib import Path

from seqgen.support.anumbers import bfile_name, is_a_number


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
