"""Reads b-files, and the CSV files and pasted lists that people have in their place."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import TypeAlias

from seqgen.errors import BadInput
from seqgen.support.files import FilePath, read_limited, shown_name
from seqgen.support.numerals import brief_number, clip, int_from_digits
from seqgen.support.text import MOST_BYTES, decoded

MOST_DIGITS = 200_000
_MOST_TITLE_LINES = 10
# What a spreadsheet writes for an error, or for a number too wide for its cell, is no comment.
_BAD_CELL = r"#(?:N/A|[A-Z/0]+[!?]|##+(?=[,;\t] *-?[0-9]))"
_LINE = re.compile(rf"^[^\S\n]*((?:[^\s#]|{_BAD_CELL})[^\n]*)", re.MULTILINE)
_COMMENT = re.compile(rf"(?!{_BAD_CELL}|(?<=[,;])##+$)(?<!#)#.*")
_TIDY = re.compile(r"(?:#(?: .*+)?\n)*+((?:-?[0-9]{1,18}+[ \t]++-?[0-9]{1,600}+ *+(?:\n++|\Z))++)")
# Thousands, where their mark cannot be a decimal one: a comma is safe only in a file that commas separate.
_GROUPED = {is_safe: re.compile(rf"-?[0-9]{{1,3}}(?:[ '{',' * is_safe}][0-9]{{3}})+") for is_safe in (False, True)}
_WHOLE = re.compile(r"([-+]?[0-9]+)(?:[.,]00?)?")
_ROUNDED = re.compile(r"[-+]?[0-9]*[.,]?[0-9]+(?:e[-+]?[0-9]+)?", re.IGNORECASE)
_BEGINS_WITH_NUMBER = re.compile(r"""[\s,;|"'\[{(]*[-+]?[0-9][^\s,;|]*(?:\s*[,;|].*|(?:\s+\S+)?|[^a-zA-Z]*)""")
_SYNTHESIZED = "(b-file synthesized from sequence entry)"
_BARE_FENCE = re.compile(r"`{3,} *(?:[a-z][a-z+-]*3?)?")
_LIST_NAME = re.compile(r"[^\W\d]\w*+ *:?= *(?=[\[{(])")

_LETTER = r"[^\W\d_]"
_YEAR = r"(?:19|20)\d\d\b"
_MONTH = r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]*(?:ary|ch|il|ust|ber)|[ety])?\.?"
_TIME = r"(?:(?:,? (?:at )?|T)\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[-+]\d\d:?\d\d)?)?"
# Numbers that a title may have, and that are plainly no terms.
_NOT_A_TERM = re.compile(
    "|".join(
        [
            rf"\b(?:{_YEAR}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?){_TIME}",  # 2026-01-05 12:30
            rf"(?:\b\d\d?\.? )?{_MONTH}(?:  ?\d\d?)?{_TIME},? {_YEAR}{_TIME}",  # January 5, 2026
            rf"(?:\b(?:from|in|of|since)|(?<={_LETTER}{{2}}),) {_YEAR}|(?<={_LETTER} )\({_YEAR}\)",  # from 2026
            r"(?<!\d[-,; ])(?<!\d, )\b\d++(?: ?(?:\.\.\.?|to|of) ?|[-\u2013])\d++(?![-,;] ?\d)",  # 0..39
            r"(?:\bup to|<=?|\u2264) ?\d+(?:[e^]\d+)?",  # up to 10^6
            r"\b(?:table|sheet|column|page|version|offset|mod|octal(?: game)?):? \d*\.?\d+(?: of \d+)?",  # Table 1
            r"\b[ab]\d{6}\b|\b0\.[0-7]*[1-7]\b|\b\d++\.\d++\.\d+|\bsubtraction:\d+(?:,\d+)*",  # A002186, 0.77, 1.0.2
            r"(?<=\w)\((?=[^()]{0,8}\bn\b|\dn)[^() ]{1,9}\)|\b\d\^n\b",  # a(n+1), 2^n
        ]
    ),
    re.IGNORECASE,
)
_NUMBER_OR_BAD_CELL = re.compile(r"(?<!\w)\d+(?:\.\d+)?(?:[eE][-+]?\d+)?|#[#\w/!?]*")
# A term without its digits: the letter O for a zero, a mark for a missing value, or a list that begins with a word.
_LOST_TERM = re.compile(
    r"[\W_lI]*+[\dO][\W\d_OolI]*|\W*(?i:nan?|n/a|none|null|inf)\W*|[^\w?]*\?\W*|[^\[{]*[\[{][^\]}]*,"
)
# How a spreadsheet writes an empty cell, one that is too narrow, and a negative number. Hashes may also end a banner.
_DOUBTFUL_CELL = re.compile(r'(?:\A|^[^#\n].*\n)(?:(""|##+)\n+(?="?-?\d+"?$)|(\(\d+\))$)', re.MULTILINE)

Line: TypeAlias = tuple[int, str]


@dataclass(frozen=True)
class BFile:
    """`first` is the index of the first term, or None for a bare list of terms."""

    first: int | None
    terms: list[int]
    synthesized: bool = False


class _Malformed(Exception):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")


def read_file(path: FilePath) -> BFile:
    return parse(read_limited(path, MOST_BYTES), shown_name(path), any_form=True)


def parse(content: bytes, name: str, *, any_form: bool = False) -> BFile:
    """Read a b-file or, with `any_form`, also a two-column CSV file or a list of terms."""
    text = decoded(content, name)
    try:
        if text[:1000].lstrip().startswith("<"):
            raise _Malformed(1, "this is not a b-file but an HTML page")
        lines = _lines(text)
        rows = ((number, line.split()) for number, line in lines)
        result = _in_one_go(text) or (_any_form(lines) if any_form else _indexed(rows))
        if result.first is None and len(result.terms) > 1:
            _require_no_doubtful_cell(text)
        if not result.terms:
            raise _Malformed(1, "there are no terms: the file is empty, or holds only comments")
    except _Malformed as error:
        raise BadInput(f"{name}, {error}") from None
    return BFile(result.first, result.terms, _SYNTHESIZED in text[:200])


def _in_one_go(text: str) -> BFile | None:
    """The usual, tidy b-file, several times faster than line by line."""
    if not (match := _TIDY.fullmatch(text)):
        return None
    fields = match[1].split()
    first = int(fields[0])
    if list(map(int, fields[::2])) != list(range(first, first + len(fields) // 2)):
        return None
    return BFile(first, list(map(int, fields[1::2])))


def _require_no_doubtful_cell(text: str) -> None:
    """A column has no indices that would show a missing term."""
    if match := _DOUBTFUL_CELL.search(text):
        cell = clip(match[1] or match[2])
        line = text.count("\n", 0, max(match.start(1), match.start(2))) + 1
        raise _Malformed(line, f"{cell!r} stands where a term should; write the term in digits, or remove the line")


def _lines(text: str) -> Iterator[Line]:
    """The lines that hold something, numbered, without their comments."""
    number, counted_to = 1, 0
    for match in _LINE.finditer(text):
        number += text.count("\n", counted_to, match.start())
        counted_to = match.start()
        line = match[1]
        yield number, (_COMMENT.sub("", line, 1) if "#" in line else line).rstrip()


def _number(field: str, line: int, role: str = "term") -> int:
    if len(field) < 100 and field.isdigit() and field.isascii():
        return int(field)
    if len(field) > MOST_DIGITS + 1:
        raise _Malformed(line, f"the {role} is longer than the limit of {MOST_DIGITS:,} digits")
    if match := _WHOLE.fullmatch(field):
        return int_from_digits(match[1].removeprefix("+"))
    if re.fullmatch(r"-?[0-9]{1,3}([,.' ][0-9]{3})+", field):
        raise _Malformed(line, f"the {role} {clip(field)!r} has a separator in it; save numbers as plain digits")
    if len(field) < 100 and _ROUNDED.fullmatch(field):
        raise _Malformed(line, f"the {role} {field} is rounded or not whole; save numbers with all their digits")
    raise _Malformed(line, f"the {role} {clip(field)!r} is not a whole number")


def _indexed(rows: Iterable[tuple[int, list[str]]]) -> BFile:
    terms: list[int] = []
    first = last = step = 0
    for line, fields in rows:
        if len(fields) != 2:
            raise _Malformed(line, f"expected an index and a term, and found {clip(' '.join(fields[:20]))!r}")
        index = _number(fields[0], line, "index")
        if not terms:
            first = index
        elif index != last + step or not step:
            if step or abs(index - last) != 1:
                raise _Malformed(line, _index_fault(index, last, step or 1))
            step = index - last
        terms.append(_number(fields[1], line))
        last = index
    return BFile(last, terms[::-1]) if step < 0 else BFile(first, terms)


def _index_fault(index: int, last: int, step: int) -> str:
    if index == last:
        return f"index {brief_number(index)} is repeated"
    jump = f"index {brief_number(index)} follows {brief_number(last)}"
    return (
        f"{jump}, so index {brief_number(last + step)} is missing"
        if (index - last) * step > 0
        else f"{jump}: a repeat, or out of order"
    )


def _any_form(lines: Iterator[Line]) -> BFile:
    # A spreadsheet saves an empty row as its separators, and quotes a comment that holds one.
    lines = (line for line in _without_fences(lines) if line[1].strip(',;"\t |'))
    head = list(islice(lines, _MOST_TITLE_LINES + 1))
    start = next((at for at, (_, line) in enumerate(head) if _begins_terms(line)), None)
    if start is None:
        return _indexed((number, line.split()) for number, line in chain(head, lines))
    titles, lines = head[:start], chain(head[start:], lines)
    if _LIST_NAME.match(head[start][1]):
        lines = _named_list(lines)
    head = list(islice(lines, 50))
    delimiter = next((mark for mark in ";|," if mark in head[0][1]), None)
    if delimiter == "," and re.fullmatch(r"\S*[0-9]\s+[-0-9]\S*", head[0][1]):
        delimiter = None
    rows = [_fields(line, delimiter, number) for number, line in head]
    body = ((number, _fields(line, delimiter, number)) for number, line in chain(head, lines))
    widths = {len(row) for row in rows}
    bracketed = head[0][1][0] in "[{("
    is_table = len(rows[0]) == 2 and not bracketed and (len(rows) > 1 or bool(titles) or delimiter != ",")
    for at, (number, title) in enumerate(titles):
        fields = _fields(title, delimiter, number)
        is_damaged_row = len(fields) == len(rows[0]) and _looks_like_data(fields)
        is_inside_list = at > 0 and titles[at - 1][1].endswith(("[", "{"))
        if is_damaged_row or is_inside_list or _may_hold_terms(title, rows if is_table else None):
            expected = "an index and a term" if is_table else "terms"
            raise _Malformed(
                number, f"{clip(title)!r} is neither a heading nor {expected}; if it is a title, put # before it"
            )
    if is_table:
        return _indexed(body)
    if titles and delimiter and widths == {1} and len(_fields(titles[-1][1], delimiter, 0)) == 2:
        raise _Malformed(head[0][0], "the heading has two columns, but the term's is empty")
    wraps = all(line.endswith(",") for _, line in head[:-1])
    if len(rows) > 1 and len(widths) == 1 and len(rows[0]) > 2 and not bracketed and (not wraps or titles):
        raise _Malformed(head[0][0], f"there are {len(rows[0])} columns; keep only the index and the term")
    terms: list[int] = []
    for number, fields in body:
        if len(rows[0]) == 1 and len(fields) > 1 and not wraps:
            raise _Malformed(
                number, f"expected one term, as on the first line, and found {clip(' '.join(fields[:20]))!r}"
            )
        if fields and fields[-1].strip("]})") in ("...", "\u2026"):
            fields.pop()
        terms += (
            _number(bare, number) for field in fields if (bare := field.strip("[]{}() ").removesuffix(".")) or not field
        )
    return BFile(None, terms)


def _without_fences(lines: Iterable[Line]) -> Iterator[Line]:
    """Markdown's code fences go, but whatever shares a line with one stays."""
    for number, line in lines:
        if "```" not in line:
            yield number, line
        elif not _BARE_FENCE.fullmatch(line):
            yield number, line.strip("` ")


def _without_name(line: str) -> str:
    return line[name.end() :] if (name := _LIST_NAME.match(line)) else line


def _begins_terms(line: str) -> bool:
    return bool(_BEGINS_WITH_NUMBER.fullmatch(_without_name(line)[:200]))


def _named_list(lines: Iterator[Line]) -> Iterator[Line]:
    """The lines of `g = [...]`, without the name. Nothing may follow, or it could be a title like `S = {1, 2}`."""
    first, opening = next(lines)
    depth = 0
    for number, line in chain([(first, _without_name(opening))], lines):
        if number > first and depth <= 0:
            raise _Malformed(first, f"more follows the list {clip(opening)!r}; if it is a title, put # before it")
        depth += sum(map(line.count, "[{(")) - sum(map(line.count, "]})"))
        yield number, line


def _may_hold_terms(title: str, table: list[list[str]] | None) -> bool:
    """Whether to skip this line could lose a term. `table` is the first rows below it, or None above a list."""
    if _LOST_TERM.fullmatch(title):
        return True
    rest = _NOT_A_TERM.sub("~", title)
    shape = _NUMBER_OR_BAD_CELL.sub("#", rest)
    has_adjacent_numbers = re.search(r"#[^\w#]*#", shape)
    has_number_but_no_word = "#" in shape and not re.search(rf"{_LETTER}{{2}}", shape)
    if has_adjacent_numbers or has_number_but_no_word:
        return True
    if table:
        numbers = re.findall(r"-?\d+", rest)
        return len(numbers) > 1 and numbers[0] == _index_above(table)
    # Any number can be a term of a list, unless it counts something, as in "3 heaps".
    return bool(re.search(rf"#(?![ -]?(?!and\b|then\b){_LETTER}{{2}})|^[a-z]\d+$", shape))


def _index_above(table: list[list[str]]) -> str | None:
    """The index that a row above the first would have."""
    try:
        first, *second = (int(row[0]) for row in table[:2])
    except (ValueError, IndexError):
        return None
    return str(first + 1 if second == [first - 1] else first - 1)


def _looks_like_data(fields: list[str]) -> bool:
    """A damaged first row must not pass for a heading."""
    return any(_WHOLE.fullmatch(field) or field.startswith("#") for field in fields)


def _fields(line: str, delimiter: str | None, number: int) -> list[str]:
    if not delimiter:
        return [field.strip('"') for field in line.split()] if '"' in line else line.split()
    if '"' in line and len(line) < csv.field_size_limit():
        try:
            fields = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        except csv.Error as error:
            raise _Malformed(number, str(error)) from None
    else:
        fields = line.replace('"', "").split(delimiter)
    fields = [field.strip().removeprefix("'").removeprefix("=").strip('"') for field in fields]
    if not line.replace(delimiter, "").isdigit():
        grouped = _GROUPED[delimiter == ","]
        fields = [re.sub("[ ',]", "", field) if grouped.fullmatch(field) else field for field in fields]
    while fields and not fields[-1]:
        fields.pop()
    while fields and not fields[0] and len(fields) > 2:
        del fields[0]
    return fields
