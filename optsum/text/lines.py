"""Tell the line breaks that only wrap a paragraph from those that end one."""

import re
from dataclasses import dataclass

import numpy as np

from optsum.text import characters as c
from optsum.text.arrays import changes, distinct, following, ranges, share
from optsum.text.characters import has
from optsum.text.scan import Scan

LIST_MARKER = re.compile(
    r"""[`"“]{0,2}(?:
        (?:\((?:\d{1,3}|[A-Za-z]{1,2}|[ivxIVX]{1,5})\)){1,3}\s
      | (?:\d{1,2}(?:\.\d{1,2}){0,3}[.)] | [a-z]\))\s
      | [-–*+]\s | [•‣◦▪●■・] | [一二三四五六七八九十\d]{1,2}、
    )""",
    re.VERBOSE,
)
FOOTNOTE = r"(?:(?:\[\w{1,3}\]){1,9}|(?<=[a-z]{3}\.)\d{1,2}(?:[,–-]\d{1,2}){0,5})\s"
_FOOTNOTED = rf"""\S{{1,40}}?[.!?]["”]?{FOOTNOTE}"""
_OWN_LINE = r"[#=]{1,6} |[-=_*]{3,80}\s*?[\r\n]"
_LEANING = (
    r"(?:the|an?|of|to|in|on|at|by|for|with|from|and|or|that|der|die|und|von|de|la|le|du|el"
    r"|(?:Mrs?|Ms|Dr|Prof|St|U\.S|e\.g|i\.e|vs)\.)\s"
)
_STARTER = r"(?:The|An?|This|These|It|We|In|On|There) [^\W\d]"
_LAST_CLAUSE = r"[,;] (?:and|or)\s|.[,;] or\s"
# A line of wrapped text stops short of the width only by the word that did not fit. These allow
# for proportional fonts, and for a stray long line such as an address.
_LEAST_FILL, _MOST_FILL, _OVERHANG = 0.88, 1.15, 10
_MOSTLY_FULL = 0.65  # Of the lines that stop inside a sentence, in a wrapped document.
_LINES_A_STOP = 30  # With fewer stops than one in this many lines, they are a list of items.
_MOSTLY_CAPITALS = 0.7  # If more lines than this go on with a capital, they are items too.
_PAGE_WIDTH = 50  # One or two full lines prove wrapping only at a width that pages have.
_DOUBLE_SPACED = 0.4  # The share of breaks that are blank lines inside a sentence.
_TOKENIZED = 0.7  # The share of stops that have a space before them.
_CARELESS = 0.2  # The share of sentences that start small, from which case tells nothing.
_MOSTLY_CLOSED = 0.75  # Where this many lines end with a stop, one without it is unfinished.
_UNSPACED_WORD = 4  # Characters that a script without spaces may carry to the next line.
_SUSPENDED = r"(?:and|or|to|und|oder|bzw|sowie|en|og|och)\b(?!-)"


@dataclass(frozen=True)
class Layout:
    """A scanned text with wrapping mended, where its paragraphs start, and the way back."""

    scan: Scan
    paragraphs: np.ndarray
    removed: np.ndarray
    """Where the characters that were taken out stood."""

    def mended(self, positions: np.ndarray) -> np.ndarray:
        """Where these characters of the source are now."""
        return positions - self.removed.searchsorted(positions)

    def source(self, positions: np.ndarray) -> np.ndarray:
        """Where these characters were before mending."""
        return positions + self.mended(self.removed).searchsorted(positions, "right")


def lay_out(scan: Scan, borders: np.ndarray, blocks: np.ndarray) -> Layout:
    """Find paragraphs, and close the gaps that wrapping put inside words and unspaced text.

    The string begins and ends with a blank line, and its documents begin at `borders`. No
    paragraph runs on past the start of one of the `blocks`.
    """
    lines = _Lines(scan, borders)
    wraps = lines.wraps()
    wraps &= blocks.searchsorted(lines.end) == blocks.searchsorted(lines.next_start, "right")
    paragraphs = np.concatenate([lines.start[:1], lines.start[1:][~wraps[:-1]]])
    end, resume = lines.end[wraps], lines.start[1:][wraps[:-1]]
    joined = _needs_no_space(scan, end, resume)
    if not joined.any():
        return Layout(scan, paragraphs, end[:0])
    gaps = ranges(end[joined], (resume - end)[joined])
    mended = Scan(np.delete(scan.codes, gaps).tobytes().decode("utf-32-le", "surrogatepass"))
    return Layout(mended, paragraphs - gaps.searchsorted(paragraphs), gaps)


def _needs_no_space(scan: Scan, end: np.ndarray, resume: np.ndarray) -> np.ndarray:
    before, after = scan.kinds[end - 1], scan.kinds[resume]
    joined = has(before, c.DASH) | (scan.codes[end - 1] == 0xAD)
    joined &= has(scan.kinds[end - 2], c.ALPHANUMERIC | c.DASH) & ~has(scan.kinds[end - 3], c.SPACE)
    joined &= ~scan.matches(_SUSPENDED, resume, joined)  # "pre- and post-war"
    if scan.present & (c.UNSPACED | c.WIDE):
        unspaced = has(before | after, c.WIDE) | has(before & after, c.UNSPACED)
        joined |= unspaced & has(scan.kinds[end], c.NEWLINE)
    return joined


def ends_in_stop(scan: Scan, end: np.ndarray) -> np.ndarray:
    """Whether the text before each position ends with a stop, closers and footnotes aside."""
    third, second, last = scan.kinds[end - 3], scan.kinds[end - 2], scan.kinds[end - 1]
    before_closer = has(second, c.STOP) | has(second, c.CLOSER | c.SPACE) & has(third, c.STOP)
    closed = has(last, c.STOP) | has(last, c.CLOSER) & before_closer
    noted = has(last | second, c.DIGIT) & ~closed
    if noted.any():
        last_item = scan.item_start[scan.item_start.searchsorted(end) - 1]
        closed |= scan.matches(_FOOTNOTED, last_item, noted)
    return closed


class _Lines:
    """The lines that hold text. Each mask says something of a line and the break after it."""

    def __init__(self, scan: Scan, borders: np.ndarray) -> None:
        self.scan, kinds = scan, scan.kinds
        newlines = has(kinds, c.NEWLINE).nonzero()[0]
        crlf = (scan.codes[newlines] == 13) & (scan.codes.take(newlines + 1, mode="clip") == 10)
        newlines = newlines[~crlf]
        item_after = scan.item_start.searchsorted(newlines)
        opens = changes(item_after).nonzero()[0]
        self.first, self.last = item_after[opens[:-1]], item_after[opens[1:]] - 1
        self.start, self.end = scan.item_start[self.first], scan.item_end[self.last]
        self.margin = newlines[opens[1:] - 1] + 1
        self.document = borders.searchsorted(self.start, "right")
        self.next_start = following(self.start, 0)

        self.ending, self.initial = kinds[self.end - 1], kinds[self.next_start]
        second = kinds[self.next_start + 1]
        self.lower = has(self.initial, c.LOWER) & ~has(second, c.UPPER)
        self.capital = has(self.initial, c.UPPER) & has(second, c.LOWER | c.SPACE)
        self.closed = ends_in_stop(scan, self.end)
        self.comma = scan.codes[self.end - 1] == ord(",")

        breaks = following(opens, len(newlines))[1:] - opens[1:]
        self.inner = self.document == following(self.document, -1)
        double = self.inner & (breaks == 2)
        double_spaced = self._share(double & self.lower & ~self.closed, self.inner) > _DOUBLE_SPACED
        self.single = (breaks == 1) | double & double_spaced

        last_start = scan.item_start[self.last]
        self.leaning = has(self.ending, c.LOWER | c.PERIOD) & (self.end - last_start <= 5)
        self.leaning &= has(kinds[last_start], c.ALPHANUMERIC) & (self.single | self.lower)
        self.leaning = scan.matches(_LEANING, last_start, self.leaning)

    def _share(self, mask: np.ndarray, among: np.ndarray) -> np.ndarray:
        return share(mask, among, self.document)

    def _count(self, mask: np.ndarray) -> np.ndarray:
        return np.bincount(self.document, mask)[self.document]

    def wraps(self) -> np.ndarray:
        """Whether the paragraph goes on after each line."""
        # A page break can put a blank line inside a sentence.
        carried = ~self.single & self.inner & self.lower & (self.leaning | self.comma)
        carried &= self.last - self.first > 3
        if not self.single.any():
            return carried
        marked, apart = self._marks()
        next_marked = following(marked, False)
        free = self.single & ~apart & ~following(apart, False)
        unfinished = free & ~next_marked & (~self.closed | self.leaning)
        if not unfinished.any():
            return carried
        full = free & self._full(unfinished)
        full &= ~self._headlines(full) & ~self._ends_item(full & next_marked, marked)
        return full | self._ragged(unfinished & ~full, full) | carried

    def _marks(self) -> tuple[np.ndarray, np.ndarray]:
        """Lines that open with a list marker or a speaker, and headings or rules in markup."""
        scan = self.scan
        symbol = ~has(scan.kinds[self.start], c.UPPER | c.LOWER)
        symbol |= scan.codes[self.start + 1] == ord(")")
        symbol &= ~has(scan.kinds[self.start], c.QUOTE) | (scan.codes[self.start + 1] == ord("("))
        marked = scan.matches(LIST_MARKER, self.start, symbol)
        apart = scan.matches(_OWN_LINE, self.start, symbol & ~marked)
        return marked | (after_label(scan, self.start, self.end) > self.start), apart

    def _full(self, unfinished: np.ndarray) -> np.ndarray:
        """Lines of a wrapped document on which the next word would not have fitted.

        A document is wrapped if it has sentences, and most of the lines that stop inside one are
        full and go on without a capital. A list of items is ragged, or has no stops.
        """
        scan, document = self.scan, self.document
        length = self.end - self.margin
        ordered = np.sort((document << 32 | length)[unfinished]) & 0xFFFFFFFF
        counts = np.bincount(document, unfinished).astype(np.intp)
        width = ordered[counts.cumsum() - 1 - counts // 5][document]  # Four in five are no longer.
        word = following(scan.item_end[self.first] - self.start, 0)
        word[has(self.ending, c.UNSPACED | c.WIDE) & has(self.initial, c.UNSPACED | c.WIDE)] = (
            _UNSPACED_WORD
        )
        reach = length + np.minimum(word, width)
        longest = np.maximum(length, following(length, 0))
        full = (reach >= _LEAST_FILL * width - 1) & (longest <= _MOST_FILL * width + _OVERHANG)

        stops = has(scan.kinds[scan.item_end - 1], c.STOP)
        if scan.present & c.FIRM:
            stops[scan.item_end.searchsorted(has(scan.kinds, c.FIRM).nonzero()[0], "right")] = True
        stops[self.last] = self.closed & ~self.single  # A list may end any item with a stop.
        punctuated = np.logical_or.reduceat(stops, self.first)
        punctuated |= is_thai(scan.codes[self.start])
        wrapped = (self._share(full, unfinished) >= _MOSTLY_FULL) & (counts[document] > 0)
        wrapped &= self._count(punctuated) * _LINES_A_STOP > self._count(self.inner)
        few = (counts[document] <= 2) & (width >= _PAGE_WIDTH)
        return full & wrapped & (few | (self._share(self.capital, unfinished) <= _MOSTLY_CAPITALS))

    def _headlines(self, full: np.ndarray) -> np.ndarray:
        """First lines that are full by chance, as the sentence that starts below them shows."""
        found = full & self.capital & ~(self.closed | self.leaning | self.comma)
        found[1:] &= ~self.single[:-1]
        return self.scan.matches(_STARTER, self.next_start, found)

    def _ends_item(self, before_marker: np.ndarray, marked: np.ndarray) -> np.ndarray:
        """Full lines above a marker that is one, and not wrapped prose such as "(a) of"."""
        if not before_marker.any():
            return before_marker
        indent = self.start - self.margin
        bracket = self.scan.codes[self.next_start] == ord("(")
        prose = has(self.ending, c.ALPHANUMERIC) | self.comma
        prose &= has(self.initial, c.ALPHANUMERIC | c.DASH) | bracket
        prose &= ~(marked & (indent == following(indent, 0)))
        return before_marker & ~prose | self.scan.matches(_LAST_CLAUSE, self.end - 5, before_marker)

    def _ragged(self, unfinished: np.ndarray, full: np.ndarray) -> np.ndarray:
        """Lines that run on into a finished sentence, whatever their lengths."""
        kinds = self.scan.kinds
        cased = self._count(has(kinds[self.start], c.UPPER)) > 0
        # Lower-cased and tokenized text ends every sentence with " ." and no other line.
        tokenized = ~cased & (
            self._share(has(kinds[self.end - 2], c.SPACE), self.closed) > _TOKENIZED
        )
        clear = self.leaning | tokenized | has(self.initial, c.PAUSE) & ~cased
        linked = unfinished & (self.lower | clear)
        if not linked.any():
            return linked
        ends = (~(linked | full)).nonzero()[0]
        finished = self.closed | has(self.ending, c.PAUSE | c.DASH)
        linked &= finished[ends[ends.searchsorted(np.arange(len(linked)))]]
        # A small letter means little where items may start with one.
        careful = cased & (self._share(self.lower, self.closed & self.single) < _CARELESS)
        mostly_closed = self._share(self.closed, self.inner) >= _MOSTLY_CLOSED
        return linked & (clear | self.comma | careful | mostly_closed)


def is_thai(codes: np.ndarray) -> np.ndarray:
    """Thai and Lao letters: their scripts have no full stop."""
    return codes >> 8 == 0xE


def after_label(scan: Scan, start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """Where each span goes on after a label such as "Chair:"; its start if it has none."""
    last = scan.item_end - 1
    colons = last[scan.codes[last] == ord(":")]
    if scan.present & c.WIDE:
        colons = distinct(colons, (scan.codes == ord("：")).nonzero()[0])
    if not len(colons):
        return start
    colon = colons.take(colons.searchsorted(start), mode="clip")
    item = scan.item_start.searchsorted(colon, "right") - 1
    before = item - scan.item_start.searchsorted(start)
    name = (before <= 0) | (before <= 3) & ~has(scan.kinds[scan.item_start[item]], c.LOWER)
    longest = np.where(has(scan.kinds[start], c.WIDE), 6, 30)
    labelled = name & (start < colon) & (colon < np.minimum(end - 1, start + longest))
    return np.where(labelled, colon + 1, start)
