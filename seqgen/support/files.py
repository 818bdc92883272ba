"""Files that are written whole or not at all, and read within a limit."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeAlias

from seqgen.errors import BadInput
from seqgen.support.numerals import size_text

FilePath: TypeAlias = str | os.PathLike[str]

_unfinished: set[Path] = set()


def require_writable(path: FilePath, force: bool) -> None:
    """Refuse now a file that could not be written after the work is done."""
    file = Path(path)
    if os.path.exists(file) and not file.is_file():
        raise BadInput(f"cannot write {file}: it is {'a folder' if file.is_dir() else 'not a regular file'}")
    if os.path.exists(file) and not force:
        raise BadInput(f"{file} exists; use --force to replace it")
    if not os.path.isdir(file.parent):
        raise BadInput(f"cannot write {file}: there is no folder {file.parent}")
    if not os.access(file.parent, os.W_OK):
        raise BadInput(f"cannot write {file}: the folder is read-only")


def is_own(path: FilePath, mark: bytes) -> bool:
    """Whether a file is empty or has seqgen's mark near its start, so that replacing it loses nobody's work."""
    with suppress(OSError):
        if os.path.isfile(path):
            with open(path, "rb") as stream:
                start = stream.read(2000)
            return mark in start or not start
    return False


@contextmanager
def whole_file(path: FilePath, force: bool) -> Iterator[BinaryIO]:
    """Write beside `path`, and move the result there only if the block ends well."""
    require_writable(path, force)
    file = Path(path).resolve()
    draft = file.with_name(f".{file.name[:200]}.{os.urandom(4).hex()}.part")
    _unfinished.add(draft)
    try:
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        require_writable(path, force)
        draft.replace(file)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror or error}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
        _unfinished.discard(draft)


def discard_unfinished() -> None:
    """Remove the drafts of a process that is about to end without unwinding."""
    for draft in list(_unfinished):
        with suppress(OSError):
            draft.unlink()


def read_limited(path: FilePath, most: int) -> bytes:
    too_large = BadInput(f"{path} is larger than the limit of {size_text(most)}")
    try:
        with open(path, "rb") as stream:
            if os.fstat(stream.fileno()).st_size > most:
                raise too_large
            content = stream.read(most + 1)
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from None
    if len(content) > most:
        raise too_large
    return content
