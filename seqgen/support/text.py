"""From bytes of unknown make to text, and from untrusted text to something safe to print."""

import codecs
import unicodedata
import zlib

from seqgen.errors import BadInput
from seqgen.support.numerals import size_text

MOST_BYTES = 256_000_000
_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_OTHER_FORMATS = {
    b"PK\x03\x04": "a zip archive or a workbook; save it as CSV or text",
    b"\xd0\xcf\x11\xe0": "a workbook; save it as CSV or text",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text; save it as plain text",
    b"version https://git-lfs": "a Git LFS pointer, which stands in for the real file",
}


def gunzipped(content: bytes, name: str, most: int = MOST_BYTES) -> bytes:
    """The content, unpacked if it is gzip. A bomb is stopped at `most` bytes."""
    if not content.startswith(b"\x1f\x8b"):
        return content
    pieces, size = [], 0
    while content.strip(b"\0"):
        stream = zlib.decompressobj(31)
        try:
            pieces.append(stream.decompress(content, most + 1 - size))
        except zlib.error:
            raise BadInput(f"{name} is a damaged gzip file") from None
        size += len(pieces[-1])
        if size > most or len(pieces) > 5000:
            raise BadInput(f"{name} unpacks to more than the limit of {size_text(most)}")
        if not stream.eof:
            raise BadInput(f"{name} is a gzip file that has been cut off")
        content = stream.unused_data
    return b"".join(pieces)


def decoded(content: bytes, name: str) -> str:
    """Text with plain line feeds, spaces and minus signs."""
    content = gunzipped(content, name)
    for start, description in _OTHER_FORMATS.items():
        if content.startswith(start):
            raise BadInput(f"{name}, line 1: this is not a b-file but {description}")
    encoding = next((encoding for mark, encoding in _MARKS if content.startswith(mark)), None)
    if not encoding and 0 in content[:2] and content[:2] != b"\0\0":
        encoding = "utf-16-be" if content[0] == 0 else "utf-16-le"
    try:
        # Other encodings can differ from UTF-8 only in comments, titles and no-break spaces.
        text = content.decode(encoding or "utf-8", "strict" if encoding else "surrogateescape")
    except UnicodeDecodeError:
        raise BadInput(f"{name} is damaged or cut off: it is not whole {str(encoding).upper()} text") from None
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    if not text.isascii():
        for odd, plain in {"\ufeff": "", "\u2212": "-", "\xa0": " ", "\udca0": " ", "\u202f": " "}.items():
            text = text.replace(odd, plain)
    return text


def printable(text: str) -> str:
    """One line, without the control characters by which text can command a terminal."""
    return "".join(char for char in " ".join(text.split()) if unicodedata.category(char)[0] != "C")
