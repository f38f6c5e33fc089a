"""Split paragraphs into sentences. Rules only say where a sentence starts, so none loses text."""

import re
from itertools import repeat

import numpy as np

from optsum.text import characters as c
from optsum.text.arrays import distinct, following, runs, share
from optsum.text.characters import has
from optsum.text.datelines import part_datelines
from optsum.text.inline_lists import part_items
from optsum.text.languages import stop_words
from optsum.text.lexicons.abbreviations import ORDINAL_PERIOD, ROMAN_NUMERALS, abbreviations
from optsum.text.lines import FOOTNOTE, is_thai
from optsum.text.patterns import compiled
from optsum.text.scan import Scan

LONGEST = 200
"""More words than this are text without punctuation, and are cut into pieces."""
_PIECE = 40

_SPEECH_VERBS = """said says asked asks added adds replied answered cried shouted whispered told
    exclaimed demanded muttered snapped wrote explained continued recalled noted"""

# What can stand between a stop and the next sentence, other than a space.
_TRAILER = re.compile(
    rf"{FOOTNOTE}\s*+(?=\S)"
    r"|[⁰¹²³⁴-⁹†‡][⁰¹²³⁴-⁹†‡,˒⁻–]{0,20}\s++(?=[^\sa-z])"
    r"|(?<=[a-z]\.)(?:--|—)\s{0,40}(?=[A-Z])"
)
_GLUED = r"""(?:(?<=[^\W\d_]{2}[.!?])|(?<=[.!?]["»”])|(?<=[.!?]\s»))\w[\w'’]{0,25}[\s,]"""
_FOR_EXAMPLE = r"e\.g|i\.e|z\.B|d\.h"
_CLOSING_ITEM = r"""(?:[»”)\]]|'')(?!\w)|»(?<=[.!?]\s»)(?=[A-Z])|"[\r\n]"""
_CITATION = r"[(\[][^()\[\]\n]{0,60}\d[a-z]?[)\]][.,;]"
_TITLE = r"《[^《》\n]{1,60}》|〈[^〈〉\n]{1,60}〉"
_THAI_CONTINUATION = "และ|หรือ|ซึ่ง|ที่|เพื่อ|โดย|ว่า|จึง|ก็|ของ|กับ|เช่น|ได้|ๆ"


def find_sentences(
    scan: Scan, paragraphs: np.ndarray, borders: np.ndarray, language: str
) -> tuple[np.ndarray, np.ndarray]:
    """Where each sentence starts and ends, given where paragraphs and documents start."""
    starts = [paragraphs]
    if len(scan.terms):
        stops = _Stops(scan, paragraphs, language)
        starts += [stops.before_space(borders), stops.before_text()]
    if scan.present & c.UNSPACED:
        starts.append(_thai_starts(scan))
    start = part_items(scan, paragraphs, distinct(*starts), language)
    start = _cut_long(scan, part_datelines(scan, paragraphs, borders, start))
    limit = following(start, len(scan.string))
    return start, np.minimum(scan.item_end[scan.item_start.searchsorted(limit) - 1], limit)


class _Stops:
    """Each run of stops, with the closers after it and the terms on either side."""

    def __init__(self, scan: Scan, paragraphs: np.ndarray, language: str) -> None:
        self.scan, self.paragraphs, self.language = scan, paragraphs, language
        kinds = scan.kinds
        start, end = runs(has(kinds, c.STOP))
        tail = end.copy()
        for _ in range(4):
            tail += has(kinds[tail], c.CLOSER)
        last = ~has(kinds[tail], c.STOP | c.PAUSE)
        self.start, self.end, self.tail = start[last], end[last], tail[last]
        self.spaced = has(kinds[self.tail], c.SPACE)

    def _paragraph_start(self, places: np.ndarray) -> np.ndarray:
        return self.paragraphs[self.paragraphs.searchsorted(places, "right") - 1]

    def before_space(self, borders: np.ndarray) -> np.ndarray:
        """Sentences that start after a stop and a space."""
        scan, kinds, codes = self.scan, self.scan.kinds, self.scan.codes
        item = scan.item_start.searchsorted(self.tail)
        keep = self.spaced & (item < len(scan.item_start))
        start, end, item = self.start[keep], self.end[keep], item[keep]
        closed = self.tail[keep] > end
        # French and tokenized text put a space before a closing quote or bracket.
        closing = has(kinds[scan.item_start[item]], c.CLOSER)
        closing = scan.matches(_CLOSING_ITEM, scan.item_start[item], closing)
        resume = scan.item_start.take(item + closing, mode="clip")
        glued = closing & has(kinds[scan.item_start[item] + 1], c.UPPER)
        resume[glued] = scan.item_start[item[glued]] + 1
        closed |= closing

        term_start, term_end = scan.term_spans
        after = np.minimum(term_start.searchsorted(resume), len(term_start) - 1)
        initial = kinds[term_start[after]]
        lower = has(initial, c.LOWER) & ~has(kinds[term_start[after] + 1], c.UPPER)
        period = codes[end - 1] == ord(".")
        ellipsis = has(kinds[end - 1], c.PERIOD) & (~period | (end - start > 1))
        detached = has(kinds[start - 1], c.SPACE)
        ellipsis |= period & detached & (codes[start - 2] == ord("."))

        holds = period & ~ellipsis & ~closed
        holds[holds] = self._abbreviated(start[holds] - detached[holds], after[holds])
        holds |= has(kinds[resume], c.STOP | c.PAUSE)
        holds |= scan.matches(_CITATION, resume, closed & ~has(kinds[resume], c.ALPHANUMERIC))
        holds |= period & (codes[start - 1] == ord("°")) & has(kinds[resume], c.DIGIT)  # "N°. 5"
        # Text that seldom starts a sentence with a capital gives no weight to a small letter.
        plain = ~holds & ~ellipsis & ~closed
        document = borders.searchsorted(start, "right")
        careless = share(lower, plain, document) > 0.5
        careless &= (np.bincount(document, plain)[document] > 1) | has(
            kinds[self._paragraph_start(start)], c.LOWER
        )
        holds |= lower & ~(plain & (careless | (detached & period)) | has(kinds[start], c.FIRM))
        holds |= ellipsis & ~closed & (term_end[after] - term_start[after] == 1)  # "Well... I"
        # '"Why?" Ann asked.'
        quoted = closed & ~period & (term_start[after] == resume)
        if quoted.any():
            holds |= (
                quoted & scan.among(_SPEECH_VERBS.split())[scan.terms.take(after + 1, mode="clip")]
            )
        return resume[~holds & (resume > start)]

    def _abbreviated(self, word_end: np.ndarray, after: np.ndarray) -> np.ndarray:
        """Whether the period after each word belongs to the word alone."""
        scan, kinds, codes = self.scan, self.scan.kinds, self.scan.codes
        term_start, term_end = scan.term_spans
        term = np.minimum(term_end.searchsorted(word_end), len(term_end) - 1)
        begin, form = term_start[term], scan.terms[term]
        size, kind, lead = word_end - begin, kinds[begin], codes[begin - 1]
        titles, others, counters = abbreviations(self.language)

        alone = has(kinds[begin - 1], c.SPACE) | (lead == ord(".")) | (lead == ord("("))
        letter = (
            (size == 1) & has(kind, c.UPPER | c.LOWER) & (alone | has(kinds[begin - 1], c.DASH))
        )
        letter &= codes[word_end] == ord(".")
        number = (size <= 2) & has(kind, c.DIGIT)
        short = letter | scan.among(others)[form]
        if self.language in ORDINAL_PERIOD.split():
            short |= number & (lead != ord(".")) & (lead != ord(":")) & (lead != ord(","))
            short |= scan.among(ROMAN_NUMERALS.split())[form] & has(kinds[word_end - 1], c.UPPER)
        # After an abbreviation, only a word such as "The" shows that a sentence has begun.
        opening, next_end = term_start[after], term_end[after]
        starter = has(kinds[opening], c.UPPER) & ~has(kinds[opening + 1], c.UPPER)
        starter &= scan.among(stop_words(self.language))[scan.terms[after]]
        starter &= codes[next_end] != ord(".")

        title = scan.among(titles)[form] & ~(starter & has(kind, c.LOWER) & (size <= 3))
        latin = scan.matches(_FOR_EXAMPLE, begin - 2, letter & (lead == ord(".")))
        counter = scan.among(counters)[form] & has(kinds[opening], c.DIGIT)
        # "2." that opens a paragraph or follows a stop numbers what comes next.
        item_start = scan.item_start[scan.item_start.searchsorted(begin, "right") - 1]
        opens = self._paragraph_start(begin) == item_start
        listed = has(kinds[begin - 2], c.STOP) | (codes[begin - 2] == ord(":"))
        listed &= (item_start == begin) & ~scan.among(counters + others)[scan.terms[term - 1]]
        marker = (number & listed) | (opens & (number | letter))
        if self.language == "ko":  # Dates are written "2020. 3. 11.", and sentences end in a verb.
            marker |= has(kinds[word_end - 1], c.DIGIT)
        return (term_end[term] == word_end) & (title | latin | counter | marker | short & ~starter)

    def before_text(self) -> np.ndarray:
        """Sentences that start with no space after the stop, or after a footnote's number."""
        scan, kinds = self.scan, self.scan.kinds
        tight = ~self.spaced
        start, end, tail = self.start[tight], self.end[tight], self.tail[tight]
        # Chinese and Japanese are also typed with the narrow stops.
        before, after = has(kinds[start - 1], c.WIDE), has(kinds[tail], c.WIDE)
        lone = (end - start == 1) & (scan.codes[start] != ord("…"))
        narrow = np.where(has(kinds[start], c.PERIOD), lone & before & after, before | after)
        decimal = has(kinds[start - 1] & kinds[tail], c.DIGIT)
        firm = has(kinds[end - 1], c.FIRM) | narrow & ~decimal
        found = [self._after_firm(end[firm], tail[firm])] if firm.any() else []

        loose = ~firm & ~decimal
        trailers = map(_TRAILER.match, repeat(scan.string), tail[loose].tolist())
        resume = [trailer.end() for trailer in trailers if trailer]
        # "It rained.The river rose", but not "Node.js", "String.Format(" or an address.
        glued = loose & has(kinds[tail], c.UPPER) & ~has(kinds[tail + 1], c.UPPER | c.STOP)
        glued &= ~has(kinds[start - 1], c.UPPER)
        if glued.any():
            term = np.minimum(scan.term_spans[0].searchsorted(tail), len(scan.terms) - 1)
            glued &= ~scan.among(abbreviations(self.language).titles)[scan.terms[term - 1]]
            begin = scan.term_spans[0][term - 1]
            glued &= has(kinds[begin - 1], c.SPACE | c.CLOSER | c.DASH)
            glued = scan.matches(_GLUED, tail, glued)
            # Before a name it may be "numpy.Array", unless the text is seen to drop its spaces.
            glued &= scan.among(stop_words(self.language))[scan.terms[term[glued]]].any()
        return np.concatenate([np.array(resume, dtype=np.intp), tail[glued], *found])

    def _after_firm(self, end: np.ndarray, tail: np.ndarray) -> np.ndarray:
        """Here a quote after the stop may open the next sentence, or run on as in 「…。」と."""
        codes = self.scan.codes
        straight = (codes == ord('"')).nonzero()[0]
        paragraph = self._paragraph_start(end)
        unquoted = (straight.searchsorted(end) - straight.searchsorted(paragraph)) % 2 == 0
        mark = codes[tail - 1]
        opens = (mark == ord("“")) | (mark == ord("‘")) | (mark == ord('"')) & unquoted
        runs_on = (tail > end) & ((codes[tail] == ord("と")) | (codes[tail] == ord("っ")))
        titles = np.array([title.span() for title in compiled(_TITLE).finditer(self.scan.string)])
        in_title = titles.ravel().searchsorted(end, "right") % 2 == 1
        return (tail - opens)[~runs_on & ~in_title]


def _thai_starts(scan: Scan) -> np.ndarray:
    """Thai and Lao have no full stop: a space between long phrases ends a sentence."""
    start, end = scan.item_start, scan.item_end
    between = is_thai(scan.codes[start[1:]]) & is_thai(scan.codes[end[:-1] - 1])
    size = end - start
    between &= (size[:-1] >= 15) & (size[1:] >= 8)
    return start[1:][between & ~scan.matches(_THAI_CONTINUATION, start[1:], between)]


def _cut_long(scan: Scan, start: np.ndarray) -> np.ndarray:
    """Cut overlong sentences into pieces, after a pause where there is one."""
    if not (following(start, len(scan.string)) - start > LONGEST).any():
        return start
    words = scan.word_starts(start)
    first = words.searchsorted(start)
    last = following(first, len(words))
    cuts = []
    for index in (last - first > LONGEST).nonzero()[0]:
        at = first[index]
        while last[index] - at > _PIECE * 3 // 2:
            window = words[at + _PIECE // 2 : at + _PIECE]
            pause = has(scan.kinds[window - 1] | scan.kinds[window - 2], c.PAUSE)
            at += _PIECE - 1 - pause[::-1].argmax()
            cuts.append(words[at])
    return distinct(start, np.array(cuts, dtype=np.intp))
