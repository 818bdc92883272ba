import json
import os
import pickle
import socket
import sqlite3
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import diskcache
import pytest
from standin import Reply, StandIn, bfile_of, entry_of

import seqgen
from seqgen.oeis.cache import Cache, Record
from seqgen.oeis.locations import OEIS, cache_folder
from seqgen.oeis.references import stored_listing

KAYLES = seqgen.run("kayles", limit=39).terms
VERIFY = "verify kayles --against A900001 --format json"


@pytest.fixture
def site(site):
    site.publish("A900001", KAYLES)
    return site


def sql(statement, *values):
    with closing(sqlite3.connect(cache_folder() / "cache.db")) as database, database:
        return database.execute(statement, values).fetchall()


class Trap:
    def __reduce__(self):
        return os.mkdir, ("unpickled",)


def test_show_and_clear(cli, site):
    assert "empty" in cli("cache").out
    cli("fetch A900001")
    assert "A900001" in cli("cache").out
    assert cache_folder().stat().st_mode & 0o777 == 0o700
    assert set(sql("SELECT raw, mode, typeof(value), filename FROM Cache")) == {(1, 1, "blob", None)}
    assert cli("cache clear").status == 0
    assert cli("cache --format json").json["entries"] == {}


def test_nothing_in_the_folder_is_unpickled_or_followed(cli, site):
    cli("fetch A900001")
    Path("precious").write_bytes(pickle.dumps(Trap()))
    sql("UPDATE Cache SET mode = 4, value = ? WHERE key LIKE '% A900001'", pickle.dumps(Trap()))
    sql(
        "UPDATE Cache SET mode = 4, value = NULL, filename = ? WHERE key LIKE '% b900001.txt'",
        str(Path("precious").resolve()),
    )
    sql("INSERT INTO Cache (key, raw, mode, value) VALUES (?, 0, 4, ?)", pickle.dumps(Trap()), pickle.dumps(Trap()))
    assert [cli(line).status for line in (VERIFY + " --offline", "cache", VERIFY, "cache clear")] == [3, 0, 0, 0]
    assert os.listdir() == ["precious"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda: (cache_folder() / "cache.db").write_bytes(b"not a database" * 999),
        lambda: sql("UPDATE Cache SET value = CAST(replace(CAST(value AS TEXT), '39 3', '39 4') AS BLOB)"),
        lambda: sql("UPDATE Cache SET value = 7"),
        lambda: sql("INSERT INTO Settings VALUES ('disk_nonsense', 1)"),
    ],
)
def test_a_damaged_cache_is_reported_and_rebuilt(cli, site, damage):
    cli("fetch A900001")
    damage()
    result = cli(VERIFY)
    assert (result.status, result.json[0]["source"]) == (0, "network")
    assert "damaged" in result.err
    assert cli(VERIFY)[::2] == (0, "")
    assert cli(VERIFY).json[0]["source"] == "cache"


def test_an_unwritable_cache_only_warns(cli, site, monkeypatch):
    Path("file").touch()
    monkeypatch.setenv("SEQGEN_CACHE_DIR", "file/cache")
    result = cli(VERIFY)
    assert (result.status, len(result.err.splitlines())) == (0, 1)
    assert "cannot be used" in result.err


def test_processes_share_it(site, spawn):
    numbers = [f"A90000{digit}" for digit in range(1, 5)]
    for a_number in numbers:
        site.publish(a_number, KAYLES)
    processes = [spawn("fetch " + " ".join(numbers)) for _ in range(4)]
    assert [(process.communicate()[1], process.returncode) for process in processes] == [("", 0)] * 4
    assert list(seqgen.cache_info().entries) == numbers


@pytest.fixture
def switch_to(monkeypatch):
    """Changes the source. It goes offline first, and no socket can connect."""

    def switch(url):
        monkeypatch.setenv("SEQGEN_OFFLINE", "1")
        monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("a socket was opened"))
        if url:
            monkeypatch.setenv("SEQGEN_OEIS_URL", url)
        else:
            monkeypatch.delenv("SEQGEN_OEIS_URL", raising=False)

    return switch


def store_version_1(url, terms, has_bfile=True):
    entry = (json.dumps(entry_of("A900001", terms)).encode(), f"{url}/A900001?fmt=json")
    bfile = (bfile_of(terms), f"{url}/A900001/b900001.txt") if has_bfile else (b"", "")
    with diskcache.Cache(cache_folder()) as store:
        for key, (body, address) in {"A900001": entry, "b900001.txt": bfile}.items():
            header = {"version": 1, "crc32": zlib.crc32(body), "fetched": 0, "url": address, "etag": "", "modified": ""}
            store[key] = json.dumps(header).encode() + b"\n" + body


def test_a_mirrors_copies_serve_that_mirror_alone(cli, site, switch_to):
    site.publish_dumps({"A900001": ("Kayles.", KAYLES)})
    assert f"just fetched from the mirror {site.url}" in cli("verify kayles --against A900001").out
    assert f"the mirror {site.url}" in cli("identify 0,1,2,3,1,4").err
    for other in (None, "http://www.oeis.org", "http://127.0.0.1:9", f"{site.url}/other", "no address"):
        switch_to(other)
        assert cli(VERIFY).json[0]["status"] == "no-reference"
        assert "A900001" not in cli("identify 0,1,2,3,1,4").out
        assert (seqgen.cache_info().entries, seqgen.cache_info().dumps, Cache().get("robots.txt")) == ({}, None, [])
    switch_to(site.url.replace("http://", "HTTP://me:secret@") + "/")
    date = seqgen.cache_info().entries["A900001"]
    assert f"cached on {date} from the mirror {site.url}" in cli("verify kayles --against A900001").out
    assert "A900001" in cli("identify 0,1,2,3,1,4").out


def test_each_source_keeps_its_copy_until_all_are_cleared(site, monkeypatch, switch_to):
    store_version_1(OEIS, [7, 7])
    seqgen.fetch("A900001")
    with StandIn() as other:
        other.publish("A900001", [8, 8])
        monkeypatch.setenv("SEQGEN_OEIS_URL", other.url)
        seqgen.fetch("A900001")
    assert [request.headers.get("If-None-Match") for request in other.requests] == [None] * 3
    for url, terms in {None: [7, 7], site.url: KAYLES, other.url: [8, 8]}.items():
        switch_to(url)
        assert stored_listing("A900001").terms == terms
    seqgen.clear_cache()
    assert sql("SELECT key FROM Cache") == []


@pytest.mark.parametrize("has_bfile", [False, True])
@pytest.mark.parametrize(
    ("stored_from", "current", "origin"),
    [
        (OEIS, None, ""),
        ("http://www.oeis.org", None, ""),
        (OEIS, "http://127.0.0.1:9", None),
        ("http://127.0.0.1:9/oeis.org", None, None),
        ("http://127.0.0.1:9/old", "http://127.0.0.1:9/old", " from the mirror http://127.0.0.1:9/old"),
        ("http://127.0.0.1:9/old", "http://127.0.0.1:9/new", " from the mirror http://127.0.0.1:9/old"),
    ],
)
def test_a_record_of_version_1_belongs_to_its_url(switch_to, stored_from, current, origin, has_bfile):
    store_version_1(stored_from, KAYLES, has_bfile)
    switch_to(current)
    listing = stored_listing("A900001")
    if origin is None:
        assert (listing, seqgen.cache_info().entries) == (None, {})
    else:
        assert (listing.terms, listing.description.partition("1970-01-01")[2]) == (KAYLES, origin)
        assert seqgen.cache_info().entries == {"A900001": "1970-01-01"}


def test_a_fetch_neither_trusts_nor_replaces_another_mirrors_record_of_version_1(site, switch_to):
    store_version_1("http://127.0.0.1:9", [7, 7])
    site.pages["/A900001/b900001.txt"] = Reply(b"", 404)
    seqgen.fetch("A900001")
    assert stored_listing("A900001").terms == KAYLES
    switch_to(None)
    Cache().put({"A900001": Record(b"{}", 0), "b900001.txt": Record(b"", 0)})
    switch_to("http://127.0.0.1:9")
    assert stored_listing("A900001").terms == [7, 7]


def test_a_fetch_replaces_its_own_record_of_version_1(site):
    store_version_1(site.url, [7, 7])
    seqgen.fetch("A900001")
    assert stored_listing("A900001").terms == KAYLES
    assert sql("SELECT key FROM Cache WHERE key NOT LIKE 'http%'") == []


@pytest.mark.parametrize("is_damaged", [False, True])
def test_threads_share_it(site, caplog, is_damaged):
    numbers = [f"A90000{digit}" for digit in range(1, 5)]
    for a_number in numbers:
        site.publish(a_number, KAYLES)
    if is_damaged:
        cache_folder().mkdir(parents=True)
        (cache_folder() / "cache.db").write_bytes(b"not a database" * 999)

    def work(a_number):
        seqgen.fetch(a_number)
        return a_number in seqgen.cache_info().entries, stored_listing(a_number).terms

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, numbers * 2)) == [(True, KAYLES)] * 8
    assert len(caplog.records) == is_damaged


def test_threads_take_turns_even_without_a_cache(monkeypatch):
    Path("file").touch()
    monkeypatch.setenv("SEQGEN_CACHE_DIR", str(Path("file/cache").resolve()))
    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(lambda _: Cache().take_turn(100, 10), range(4))) == [100, 110, 120, 130]
