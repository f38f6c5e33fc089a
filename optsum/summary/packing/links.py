"""What a sentence is shown with: its headings, its list's lead-in, its table's header."""

from collections.abc import Sequence
from numbers import Integral

import numpy as np

from optsum.errors import MismatchError, UsageError
from optsum.objectives.answers.passages import passages
from optsum.text.analysis import Text, once_a_text
from optsum.text.arrays import changes, latest
from optsum.text.rules.lists import lead_ins
from optsum.text.rules.repeats import repeats
from optsum.text.structure.marks import LOG_LINE

_HEADINGS_SHARE = 0.2  # Of the budget: the most that the headings above one sentence may take.


def parents(text: Text) -> np.ndarray:
    """For each sentence, the earlier one that says what it is about; -1 if there is none."""
    if not (text.split and len(text.tokens)):
        return np.full(len(text), -1)
    lines = passages(text)
    parent = lines.above[: len(text)].copy()
    parent[parent >= len(text)] = -1
    # The same words are said of another subject elsewhere.
    unclear = (repeats(text).ambiguous & (lines.depth > 0)).nonzero()[0]
    parent[unclear] = unclear - 1
    listed, leading = lead_ins(text).T
    parent[listed] = leading
    if (entry := log_entries(text)) is not None:
        parent = np.where(entry < np.arange(len(text)), entry, parent)
    return parent


@once_a_text
def log_entries(text: Text) -> np.ndarray | None:
    """For each line of a log, the one that opens its entry. None if there is no log."""
    opens = passages(text).has_prose | changes(text.document)
    if not len(lines := (~opens).nonzero()[0]):
        return None
    string, starts = text.scan.string, text.spans[0][lines].tolist()
    opens[lines] = [bool(LOG_LINE.match(string, start)) for start in starts]
    is_log = np.bincount(text.document[lines], opens[lines], len(text.documents)) > 0
    return latest(opens | ~is_log[text.document])


def sequels(text: Text, parent: np.ndarray, exempt: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Headings, headers and lead-ins in order, each once for each sentence that could follow it."""
    if parent.max() < 0:
        return parent[:0], parent[:0]
    announces = passages(text).is_heading.copy()
    announces[lead_ins(text)[:, 1]] = True
    children = ((parent >= 0) & (announces & ~exempt)[parent]).nonzero()[0]
    children = children[parent[children].argsort(stable=True)]
    return parent[children], children


def affordable(text: Text, parent: np.ndarray, own: np.ndarray, alone: np.ndarray) -> np.ndarray:
    """The parents, without those that would keep a sentence out, and without long headings.

    `own` is the share of each cap (row) that each sentence adds; `alone`, that it takes by itself.
    """
    parent, is_heading = parent.copy(), passages(text).is_heading
    reached, total, headings = np.arange(len(parent)), alone, np.zeros_like(own)
    while (going := parent[reached] >= 0).any():
        child, total, headings = reached[going], total[:, going], headings[:, going]
        reached = parent[child]
        total = total + own[:, reached]
        headings = headings + own[:, reached] * is_heading[reached]
        fits = (total.max(axis=0) <= 1) & (headings.max(axis=0) <= _HEADINGS_SHARE)
        parent[child[~fits]] = -1
        reached, total, headings = reached[fits], total[:, fits], headings[:, fits]
    return parent


def tied_pairs(ties: Sequence[Sequence[int] | str], origin: np.ndarray) -> np.ndarray:
    """Pairs (i, j) in a ring for each group. `origin` has the caller's number for each sentence."""
    pairs: list[tuple[int, int]] = []
    size = int(origin[-1]) + 1
    for group in ties:
        try:
            numbers = list(map(int, group.split("+")) if isinstance(group, str) else group)
        except (TypeError, ValueError):
            numbers = []
        if not numbers or not all(isinstance(each, Integral) for each in numbers):
            raise UsageError(f"ties must be groups of numbers such as (2, 3) or 2+3, not {group!r}")
        if not -size <= min(numbers) <= max(numbers) < size:
            raise MismatchError(f"ties holds a number outside 0 to {size - 1}")
        ends = (origin.searchsorted([each % size, each % size + 1]) for each in numbers)
        members = sorted({member for each in ends for member in range(*each)})
        if len(members) > 1:
            pairs += zip(members, [*members[1:], members[0]], strict=True)
    return np.array(pairs, dtype=np.intp).reshape(-1, 2)
