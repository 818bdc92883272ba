"""The cache of replies. It holds bytes, never unpickles, and no trouble with it stops a job.

A record is one line of JSON (`version`, `crc32` of the body, `fetched`, `url`, `etag`, `modified`), a line
feed, and the body.
"""

import json
import os
import sqlite3
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, TypeVar

import diskcache
from diskcache.core import MODE_RAW

from seqgen.oeis.locations import cache_folder
from seqgen.support.reporting import log

VERSION = 1
_NEXT_TURN = "next-turn"
T = TypeVar("T")


@dataclass(frozen=True)
class Record:
    body: bytes
    fetched: float
    url: str = ""
    etag: str = ""
    modified: str = ""

    @property
    def date(self) -> str:
        return time.strftime("%Y-%m-%d", time.gmtime(self.fetched))


class _BytesOnly(diskcache.Disk):  # type: ignore[misc]
    """Keeps values inside the database, and ignores every row that names a pickle or a file."""

    def get(self, key: Any, raw: bool) -> str:
        return key if raw and isinstance(key, str) else ""

    def store(self, value: bytes, read: bool, key: Any = None) -> tuple[int, int, None, bytes]:
        return 0, MODE_RAW, None, value

    def fetch(self, mode: int, filename: Any, value: Any, read: bool) -> bytes:
        return value if mode == MODE_RAW and isinstance(value, bytes) else b""

    def remove(self, file_path: Any) -> None:
        """No file is ours, and a planted row could name any."""


class Cache:
    def __init__(self) -> None:
        self.folder = cache_folder()
        self._usable = True

    def _use(self, action: Callable[[Any], T], *, writes: bool = False) -> T | None:
        for is_last_try in (False, True):
            if not self._usable or not (writes or os.path.exists(self.folder / "cache.db")):
                return None
            try:
                self.folder.parent.mkdir(0o700, parents=True, exist_ok=True)
                self.folder.mkdir(0o700, exist_ok=True)
                if self.folder.stat().st_mode & 0o077:
                    self.folder.chmod(0o700)
                with diskcache.Cache(str(self.folder), 20, _BytesOnly, eviction_policy="none") as store:
                    return action(store)
            # A database that someone else wrote can make diskcache fail in any way.
            except Exception as error:
                if is_last_try or _is_inaccessible(error):
                    log.warning(f"the cache in {self.folder} cannot be used ({error}); going on without it")
                    self._usable = False
                else:
                    log.warning(f"the cache in {self.folder} is damaged, and is being rebuilt")
                    for suffix in ("", "-wal", "-shm"):
                        _remove(self.folder / f"cache.db{suffix}")
        return None

    def get(self, key: str) -> Record | None:
        stored = self._use(lambda store: store.get(key))
        if stored is None:
            return None
        try:
            line, _, body = stored.partition(b"\n")
            header = json.loads(line)
            if header["version"] > VERSION:
                return None
            if header["crc32"] == zlib.crc32(body):
                texts = (str(header[name]) for name in ("url", "etag", "modified"))
                record = Record(body, float(header["fetched"]), *texts)
                if record.date:
                    return record
        except (ValueError, TypeError, KeyError, OverflowError, OSError, RecursionError):
            pass
        self.discard(key)
        return None

    def discard(self, key: str) -> None:
        log.warning(f"the cached copy of {key} is damaged, and has been discarded")
        self._use(lambda store: store.delete(key))

    def put(self, records: dict[str, Record]) -> None:
        """Store all of these, or none."""

        def write(store: Any) -> None:
            with store.transact():
                for key, record in records.items():
                    header = asdict(record) | {"version": VERSION, "crc32": zlib.crc32(record.body)}
                    del header["body"]
                    store.set(key, json.dumps(header).encode() + b"\n" + record.body)

        self._use(write, writes=True)

    def keys(self) -> list[str]:
        return self._use(lambda store: sorted(key for key in store if key and key != _NEXT_TURN)) or []

    def size(self) -> int:
        return sum(file.stat().st_size for file in self.folder.glob("cache.db*"))

    def clear(self) -> None:
        """Remove every copy. The time of the next request stays, since the crawl delay still holds."""

        def empty(store: Any) -> None:
            with store.transact():
                turn = store.get(_NEXT_TURN)
                store.clear()
                if turn:
                    store.set(_NEXT_TURN, turn)

        self._use(empty)

    def take_turn(self, not_before: float, delay: float) -> float:
        """Book the next free moment for a request, among all processes, and keep `delay` clear after it."""

        def book(store: Any) -> float:
            with store.transact():
                stored = store.get(_NEXT_TURN, b"")
                free = int(stored) / 1000 if stored.isdigit() and len(stored) < 20 else 0.0
                # A booking hours ahead comes from a clock that was wrong.
                turn = max(not_before, free if free < not_before + 3600 else 0.0)
                store.set(_NEXT_TURN, b"%d" % ((turn + delay) * 1000 + 1))
                return turn

        return self._use(book, writes=True) or not_before


def _is_inaccessible(error: Exception) -> bool:
    signs = ("readonly", "unable to open", "disk i/o", "is full", "locked")
    if isinstance(error, sqlite3.OperationalError):
        return any(sign in str(error).lower() for sign in signs)
    return isinstance(error, OSError | diskcache.Timeout)


def _remove(file: Path) -> None:
    with suppress(OSError):
        file.unlink()
