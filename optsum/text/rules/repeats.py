"""Sentences that stand word for word in several places, and whether they mean the same there."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from optsum.text.analysis import Text, once_a_text
from optsum.text.arrays import changes, following, latest
from optsum.text.document import Kind
from optsum.text.patterns import compiled
from optsum.text.rules.mentions import mentions
from optsum.text.rules.outline import outline
from optsum.text.rules.ties import ties

_TYPOGRAPHY = r"""(?<!\d)["'“”‘’]|[„«»\ufeff]"""  # But 6' is not 6".
_CASED = r"(?:\d ?| -)\w{1,3}\b"  # 5 mW is not 5 MW, nor -v -V.
_ANOTHER = r"(?:\w+ )?(?:first|second|third|another|other|next) |an? \d+-year-old "
_LABEL = r"(?<=[^.!?] )[A-Z]\w*|\b[^\W\d]*+\d\w*"  # A name or number in a sentence.
_TELLING = 8  # Terms. A shorter sentence without a name may be said of anything.
_SUBJECT = 3  # Terms. A later name in a short sentence is not what it is about.
_PLACED = (Kind.TURN, Kind.ROW, Kind.HEADER, Kind.ITEM, Kind.CODE, Kind.HEADING)
_MOST_SUBJECTS = 20  # A repeat is compared with this many earlier places.


class Repeats(NamedTuple):
    original: np.ndarray
    """For each sentence, the first that says the same of the same subject: mostly itself."""
    ambiguous: np.ndarray
    """True where the same words are said of another subject elsewhere."""


class _Context:
    """What stands around one sentence."""

    def __init__(self, text: Text, index: int) -> None:
        document, paragraph = (int(each[index]) for each in _openers(text))
        heading = outline(text).above[index]
        self._text, self.document = text, document
        self._near = {at for at in (document, paragraph, index - 1) if document <= at < index}
        self.section = _key(text, heading) if heading >= 0 else _title(text, index)
        self.previous = _key(text, index - 1) if self._near else ""
        goes_on = index + 1 < len(text) and text.document[index + 1] == text.document[index]
        self.next = _key(text, index + 1) if goes_on else ""
        self.metadata = text.documents[text.document[index]].metadata

    @cached_property
    def labels(self) -> set[str]:
        """The names and numbers of the sentence before, and of its paragraph's and text's first."""
        return {
            label
            for at in self._near
            for label in compiled(_LABEL).findall(self._text.unwrapped(at))
        }


@once_a_text
def repeats(text: Text) -> Repeats:
    """A turn, row, item or line of code is never a repeat: its place is part of what it says."""
    original, ambiguous = np.arange(len(text)), np.zeros(len(text), dtype=bool)
    for places in _same_words(text):
        if not (text.split and len(text.tokens)):
            original[[at for at in places if not _is_of_another(text, places[0], at)]] = places[0]
            continue
        subjects: list[tuple[int, _Context]] = []
        for index in places:
            context = _Context(text, index)
            same = (at for at, seen in subjects[-_MOST_SUBJECTS:] if _same(text, at, seen, context))
            follows_itself = index and context.previous == _key(text, index)
            original[index] = original[index - 1] if follows_itself else next(same, index)
            if original[index] == index:
                subjects.append((index, context))
        ambiguous[places] = len(subjects) > 1
    return Repeats(original, ambiguous)


def _same_words(text: Text) -> Iterator[list[int]]:
    hashes = text.hashes(text.tokens + 1)
    order = hashes.argsort()
    new = changes(hashes[order])
    places = defaultdict(list)
    for index in np.sort(order[~(new & following(new, True))]).tolist():
        if text.block_of(index).kind not in _PLACED:
            places[_key(text, index)].append(index)
    return (each for each in places.values() if len(each) > 1)


def _key(text: Text, index: int) -> str:
    written = text.unwrapped(index)
    capitals = filter(str.isupper, "".join(compiled(_CASED).findall(written)))
    return compiled(_TYPOGRAPHY).sub("", written.lower()) + (
        "" if written.isupper() else "".join(capitals)
    )


def _is_of_another(text: Text, first: int, index: int) -> bool:
    """Whether a short unit of the caller's is told apart by its title or the unit before it."""
    if not first or text.offsets[index + 1] - text.offsets[index] >= _TELLING:
        return _contrast(_title(text, first), _title(text, index))
    one, other = _key(text, first - 1), _key(text, index - 1)
    answers = one != other and one.endswith("?") and other.endswith("?")
    return answers or _contrast(one, other) or _contrast(_title(text, first), _title(text, index))


def _title(text: Text, index: int) -> str:
    return (text.documents[text.document[index]].title or "").lower()


@once_a_text
def _openers(text: Text) -> tuple[np.ndarray, np.ndarray]:
    """For each sentence, the first of its document and the first of its paragraph."""
    return latest(changes(text.document)), latest(changes(text.paragraph))


def _same(text: Text, index: int, one: _Context, other: _Context) -> bool:
    """Whether sentence `index` has one subject in both contexts. If unsure, it has not."""
    first, last = text.offsets[index : index + 2]
    # A short sentence may be about what the next one names, or a record's other fields.
    if last - first < _TELLING and (
        _contrast(one.next, other.next) or repr(one.metadata) != repr(other.metadata)
    ):
        return False
    same_lines = one.section == other.section and one.previous == other.previous
    if same_lines and one.labels == other.labels:
        return True
    if one.section != other.section and one.document == other.document:
        return False
    if _contrast(one.section, other.section) or _contrast(one.previous, other.previous):
        return False
    if one.previous != other.previous and ties(text).leaning[index]:  # "She was sent home."
        return False
    named = mentions(text).subject[first:last]
    if named[: None if last - first >= _TELLING else _SUBJECT].any():
        return True
    if compiled(_ANOTHER).match(one.previous) or compiled(_ANOTHER).match(other.previous):
        return False
    return last - first >= _TELLING and not (
        one.labels - other.labels and other.labels - one.labels
    )


def _contrast(one: str, other: str) -> bool:
    """Whether two lines fill one frame with other words, as "Patient A" and "Patient B" do."""
    words, others = one.split(), other.split()
    alike = sum(word == other for word, other in zip(words, others, strict=False))
    return one != other and len(words) == len(others) and 2 * alike >= len(words) > 1
