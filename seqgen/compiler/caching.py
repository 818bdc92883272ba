"""Machine code on disk, in the folders that numba would use. No state of these files can fail a job.

numba's own cache notices an edit only to a function's own file, trusts what it reads, and has an index that
processes overwrite for each other. Here each signature has one file, written whole, and there is no index.
A file begins with a checksum of its key and its code, so one test finds it damaged or out of date.
"""

import hashlib
import pickle
from contextlib import suppress
from pathlib import Path
from types import FunctionType
from typing import Any

from numba.core.caching import CompileResultCacheImpl, NullCache
from numba.core.serialize import dumps

from seqgen.compiler.fingerprints import PYTHON, SOURCES, constants_in, digest, digest_of_sources
from seqgen.errors import BadInput
from seqgen.support.files import whole_file

_PREFIX = "seqgen-"
_CURRENT_PREFIX = f"{_PREFIX}{SOURCES}-"
_SUFFIX = ".nbc"
_CHECKSUM_BYTES = hashlib.sha256().digest_size


def cache_for(function: FunctionType) -> Any:
    if SOURCES:
        # numba raises RuntimeError if it finds no folder that it can write.
        with suppress(RuntimeError, OSError):
            return _CheckedCache(function)
    return NullCache()


class _CheckedCache(NullCache):  # type: ignore[misc]
    """The machine code of one function. numba's dispatcher calls the public methods."""

    def __init__(self, function: FunctionType) -> None:
        self._function = function
        self._packer = CompileResultCacheImpl(function)
        self._folder = Path(self._packer.locator.get_cache_path())
        self._own_source = self._packer.locator.get_source_stamp()

    def load_overload(self, signature: Any, context: Any) -> Any:
        """The compiled function, or None to have it compiled."""
        context.refresh()
        file = self._file(signature, context.codegen())
        try:
            content = file.read_bytes()
        except OSError:
            return None
        checksum, code = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
        if checksum != self._checksum(file, code):
            return None
        return self._packer.rebuild(context, pickle.loads(code))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        # After an edit, this process may have imported a mix of old and new modules.
        is_edited = digest_of_sources() != SOURCES
        if is_edited or not self._packer.check_cachable(compiled):
            return
        file = self._file(signature, compiled.codegen)
        code = dumps(self._packer.reduce(compiled))
        self._remove_stale_files()
        with suppress(BadInput, OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            with whole_file(file, force=True) as stream:
                stream.write(self._checksum(file, code) + code)

    def _file(self, signature: Any, generator: Any) -> Path:
        name = self._function.__module__, self._function.__qualname__
        types = [str(each) for each in signature] if isinstance(signature, tuple | list) else str(signature)
        processor = generator.magic_tuple()
        return self._folder / f"{_CURRENT_PREFIX}{digest(name, types, processor, PYTHON)}{_SUFFIX}"

    def _checksum(self, file: Path, code: bytes) -> bytes:
        key = digest(file.name, self._own_source, constants_in(self._function))
        return hashlib.sha256(key.encode() + code).digest()

    def _remove_stale_files(self) -> None:
        with suppress(OSError):
            for file in self._folder.glob(f"{_PREFIX}*{_SUFFIX}"):
                if not file.name.startswith(_CURRENT_PREFIX):
                    with suppress(OSError):
                        file.unlink()
