"""Turn documents into arrays of sentences and stems."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from optsum.text import languages
from optsum.text.arrays import changes, distinct, following
from optsum.text.document import PROSE, WHOLE, Block, Document, Kind
from optsum.text.lines import Layout, lay_out
from optsum.text.run_ins import after_run_ins
from optsum.text.scan import Scan, number, split_terms
from optsum.text.sentences import find_sentences
from optsum.text.structure.blocks import Joined, join_documents

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Found = TypeVar("Found")

_IS_WHOLE, _IS_PROSE = np.isin(list(Kind), WHOLE), np.isin(list(Kind), PROSE)


@dataclass(frozen=True, eq=False, repr=False)
class Text:
    """The sentences of some documents, in source order. `len(text)` is their number.

    A heading, a table's row and a block of code each count as one sentence.
    """

    documents: Sequence[Document]
    language: str
    split: bool
    """False when the sentences are the caller's own units."""
    document: np.ndarray
    start: np.ndarray
    end: np.ndarray
    """Sentence i is `documents[document[i]].text[start[i]:end[i]]`."""
    paragraph: np.ndarray
    """Rises through the whole text; no paragraph spans two documents."""
    blocks: Sequence[Block]
    block: np.ndarray
    """The block that each sentence is in, as an index into `blocks`."""
    kind: np.ndarray
    """The `Kind` of that block."""
    words: np.ndarray
    tokens: np.ndarray
    """The stem of every term in order, stop words included, as an index into `stems`."""
    offsets: np.ndarray
    """Sentence i holds `tokens[offsets[i]:offsets[i + 1]]`."""
    stems: list[str]
    is_stop: np.ndarray
    scan: Scan = field(kw_only=True)
    """All the documents as one string with wrapping mended, whose terms line up with `tokens`."""
    form_stems: np.ndarray = field(kw_only=True)
    """The stem of each of `scan.forms`."""
    spans: tuple[np.ndarray, np.ndarray] = field(kw_only=True)
    """Where each sentence starts and ends in that string."""
    findings: dict[str, Any] = field(default_factory=dict, kw_only=True)
    """See `once_a_text`."""

    def __len__(self) -> int:
        return len(self.start)

    @cached_property
    def texts(self) -> list[str]:
        """Each sentence with its wrapping undone."""
        return list(map(self.unwrapped, range(len(self))))

    def unwrapped(self, index: int) -> str:
        """One of `texts`, without making them all."""
        if (block := self.block_of(index)).kind is Kind.CODE:
            return self.written(index, block.start)
        start, end = self.spans
        written = self.scan.string[start.item(index) : end.item(index)].strip()
        is_tidy = written.isprintable() and "  " not in written  # Only " " is a printable space.
        return written if is_tidy else " ".join(written.split())

    def written(self, index: int, start: int | None = None) -> str:
        """A sentence as its document has it."""
        start = self.start[index] if start is None else start
        return self.documents[self.document[index]].text[start : self.end[index]]

    def block_of(self, index: int) -> Block:
        """The block that a sentence is in."""
        return self.blocks[self.block.item(index)]

    def is_in(self, kind: Kind) -> np.ndarray:
        """Whether each sentence is in a block of this kind."""
        return self.kind == int(kind)  # numpy is slow to compare with an enum.

    @cached_property
    def is_prose(self) -> np.ndarray:
        """True in paragraphs, list items and turns."""
        return _IS_PROSE[self.kind]

    @cached_property
    def sentence(self) -> np.ndarray:
        """The sentence that each token is in."""
        return np.arange(len(self)).repeat(self.offsets[1:] - self.offsets[:-1])

    @cached_property
    def content(self) -> np.ndarray:
        """True for each token that is no stop word."""
        return (~self.is_stop)[self.tokens]

    @cached_property
    def content_tokens(self) -> tuple[np.ndarray, np.ndarray]:
        """The sentence and the stem of each of those."""
        places = self.content.nonzero()[0]
        return self.sentence[places], self.tokens[places]

    @cached_property
    def content_size(self) -> np.ndarray:
        """How many of them each sentence has."""
        return np.bincount(self.content_tokens[0], minlength=len(self))

    @cached_property
    def counts(self) -> "csr_array":
        """How often each sentence (row) holds each stem (column), stop words aside."""
        from scipy.sparse import csr_array

        cells = self.content_tokens
        return csr_array((np.ones(len(cells[0])), cells), shape=(len(self), len(self.stems)))

    def by_sentence(self, values: np.ndarray) -> np.ndarray:
        """For each sentence, the sum of numbers that line up with `tokens`."""
        return np.bincount(self.sentence, values, len(self))

    def by_stem(self, values: np.ndarray) -> np.ndarray:
        """For each stem, the sum of numbers that line up with `tokens`."""
        return np.bincount(self.tokens, values, len(self.stems))

    def hashes(self, values: np.ndarray) -> np.ndarray:
        """For each sentence, a hash of whole numbers that line up with `tokens`, in any order."""
        sums = np.zeros(len(values) + 1, dtype=np.intp)
        (values * values * values).cumsum(out=sums[1:])  # It may overflow.
        return sums[self.offsets[1:]] - sums[self.offsets[:-1]]

    def count(self, marks: str) -> np.ndarray:
        """How many of these punctuation marks or symbols each sentence has."""
        places = self.scan.find(marks)
        return places.searchsorted(self.spans[1]) - places.searchsorted(self.spans[0])

    def encode(self, query: str, *, missing: int | None = None) -> np.ndarray:
        """The query's stems in order, stop words included.

        One that the text lacks is left out, or becomes `missing` if that is given.
        """
        index = dict(zip(self.stems, range(len(self.stems)), strict=True))
        stems = languages.stem(split_terms(query), self.language)
        numbers = (index.get(stem, missing) for stem in stems)
        return np.array([each for each in numbers if each is not None], dtype=np.intp)


def once_a_text(work: Callable[[Text], Found]) -> Callable[[Text], Found]:
    """Keep a function's result for as long as its text lives."""

    @wraps(work)
    def kept(text: Text) -> Found:
        if work.__qualname__ not in text.findings:
            text.findings[work.__qualname__] = work(text)
        return text.findings[work.__qualname__]

    return kept


def analyze(
    documents: Sequence[Document | str], *, language: str | None = None, split: bool = True
) -> Text:
    """Find the sentences and stems of the documents; with `split=False` each is one unit."""
    given = [Document(each) if isinstance(each, str) else each for each in documents]
    joined = join_documents(given, split=split)
    scan, borders = Scan(joined.string), joined.borders
    language = languages.detect(scan.string) if language is None else languages.resolve(language)
    if split:
        layout = lay_out(scan, borders, joined.start)
        scan = layout.scan
        first, last, paragraph = _sentences(layout, joined, language)
        start, end = layout.source(first), layout.source(last - 1) + 1
    else:
        start, end = first, last = joined.start, joined.end
        paragraph = np.arange(len(given))
    block = joined.start.searchsorted(start, "right") - 1
    source = borders.searchsorted(start, "right") - 1
    origin = borders[source]
    words = scan.word_starts(first)

    stem_of_form, stems = number(languages.stem(scan.forms, language), len(scan.forms))
    is_stop = np.ones(len(stems), dtype=bool)
    is_stop[stem_of_form[~scan.among(languages.stop_words(language))]] = False
    return Text(
        documents=given,
        language=language,
        split=split,
        document=source,
        start=start - origin,
        end=end - origin,
        paragraph=paragraph,
        blocks=joined.blocks,
        block=block,
        kind=joined.kind[block],
        words=words.searchsorted(last) - words.searchsorted(first),
        tokens=stem_of_form[scan.terms],
        offsets=np.append(scan.term_spans[0].searchsorted(first), len(scan.terms)),
        stems=list(stems),
        is_stop=is_stop,
        scan=scan,
        form_stems=stem_of_form,
        spans=(first, last),
    )


def _sentences(
    layout: Layout, joined: Joined, language: str
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each sentence's start, end and paragraph, in the mended string."""
    paragraphs = layout.paragraphs
    first, last = find_sentences(layout.scan, paragraphs, layout.mended(joined.borders), language)
    if language == "en" and len(cuts := after_run_ins(layout.scan)):
        first, last = distinct(first, cuts), distinct(last, cuts - 1)
    if (whole := _IS_WHOLE[joined.kind]).any():
        block = layout.mended(joined.start).searchsorted(first, "right") - 1
        begins = changes(block) | ~whole[block]
        first, last = first[begins], last[following(begins, True)]
    return first, last, paragraphs.searchsorted(first, "right") - 1
