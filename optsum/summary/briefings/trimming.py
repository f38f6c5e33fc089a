"""Which cuts a text is offered, what each is worth, and what each needs."""

from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np
from scipy import sparse

from optsum.objectives.features import Features
from optsum.objectives.novelty import Novelty
from optsum.objectives.reading.clutter import HESITATION, clutter
from optsum.objectives.terms import Terms
from optsum.problem import Needs
from optsum.summary.briefings.items import Items
from optsum.summary.briefings.trims import Trims
from optsum.summary.rules import Links
from optsum.text.arrays import distinct
from optsum.text.clauses.cuts import Role
from optsum.text.clauses.offers import offered_cuts, term_places
from optsum.text.rules.ties import ties

MOST_SENTENCES = 1000  # Only the best are looked into.
# What a reader gains from a part beside its concepts, in words of a good sentence.
KEEPING = {Role.LINK: 0.5, Role.DETAIL: 0.05, Role.CLAUSE: 0.1, Role.NAME: -1.0}
OPENING_WORD = 0.4  # For each word of a clause in a first sentence, which sets the scene.
SHARE = 0.6  # Of its concepts' weight that a part earns, as it has no costs of reading to pay.
_TELLING = (Role.DETAIL, Role.CLAUSE)
_ANSWER = 0.8  # A sentence that holds this much of the query may have its answer in any clause.


def find_trims(features: Features, worth: np.ndarray, novelty: Novelty | None) -> Trims:
    """An answer to the query loses only its clutter, and so does a change from what is known."""
    text, trims = features.text, Trims(features.text)
    if text.language != "en" or not features.reviewed:
        return trims
    intact = features.focus.held >= _ANSWER if features.focus else np.zeros(len(text), dtype=bool)
    if novelty is not None:
        intact, worth = intact | novelty.changed, worth * (1 - novelty.heard)
    prose = features.prose.nonzero()[0]
    best = np.sort(prose[np.argsort(-worth[prose], kind="stable")[:MOST_SENTENCES]])
    for index, cuts in offered_cuts(text, best.tolist(), features.query_counts > 0):
        if cuts := [cut for cut in cuts if not (intact[index] and cut.role in _TELLING)]:
            trims.add(index, cuts)
    return trims


def spared_clutter(trims: Trims) -> np.ndarray:
    """Of what each sentence's clutter costs, about the part that goes with its cuts."""
    gone = np.zeros(len(trims.text))
    for index, cuts in trims.by_sentence.items():
        gone[index] = sum(number < 0 for _, number in cuts)
    return np.minimum(HESITATION * gone, clutter(trims.text))


def split_terms(
    terms: Terms, plain: Terms, items: Items, features: Features, price: float
) -> Terms:
    """Widened terms, with each part taking its concepts and its share of relevance.

    `plain` are the terms before the costs of reading, which stay with the sentence.
    """
    trims, first = items.trims, items.first_part
    relevance = np.zeros(len(items)) if terms.relevance is None else terms.relevance.copy()
    relevance[first:] = [price * KEEPING[part.cut.role] for part in trims.parts]
    opens = features.words_before[trims.sentence] == 0
    is_clause = np.array([part.cut.role is Role.CLAUSE for part in trims.parts], dtype=bool)
    relevance[first:] += price * OPENING_WORD * items.words[first:] * (opens & is_clause)
    if plain.relevance is not None:
        rate = plain.relevance / np.maximum(features.text.words, 1)
        moved = rate[trims.sentence] * items.words[first:] * ~trims.is_added
        relevance[first:] += moved
        relevance -= np.bincount(trims.sentence, moved, len(items))
    return replace(terms, relevance=relevance, coverage=_split(terms.coverage, items, features))


def _split(coverage: sparse.csc_array, items: Items, features: Features) -> sparse.csc_array:
    """A concept goes to the innermost part that holds a word of it, unless the rest has it too."""
    text, concepts, size = features.text, features.concepts, len(items)
    owner = text.sentence.copy()
    for index, cuts in items.trims.by_sentence.items():
        places = term_places(text, index)
        for cut, number in cuts:
            first, last = text.offsets[index] + places.searchsorted(cut[:2])
            owner[first:last] = size if number < 0 else items.first_part + number

    alone = len(text.stems)
    keys = concepts.first * (alone + 1) + np.where(concepts.is_unigram, alone, concepts.last)
    tokens = text.tokens.astype(np.int64)
    paired, content = text.sentence[1:] == text.sentence[:-1], ~text.is_stop[tokens]
    pairs = (tokens[:-1] * (alone + 1) + tokens[1:])[paired]
    rows = keys.searchsorted(np.append(pairs, tokens[content] * (alone + 1) + alone))
    columns = np.append(np.maximum(owner[:-1], owner[1:])[paired], owner[content])
    cells = distinct((rows * size + columns)[columns < size])
    rows, columns = np.divmod(cells, size)
    sentences = items.sentence[columns]
    kept = (columns == sentences) | ~np.isin(rows * size + sentences, cells)
    rows, columns, sentences = rows[kept], columns[kept], sentences[kept]
    values = coverage[rows, sentences] * np.where(columns == sentences, 1, SHARE)
    return sparse.csc_array((values, (rows, columns)), coverage.shape)


def with_parts(links: Links, items: Items) -> Links:
    """Each part needs what holds it, and a sentence that leans on another needs its clauses.

    An opening link takes over the need for the sentence before. A completed name is one more way
    to introduce it.
    """
    text, trims, first = items.text, items.trims, items.first_part
    before, requires = ties(text).before, links.requires.copy()
    leaning: dict[int, list[int]] = defaultdict(list)
    for item, needed in requires.tolist():
        leaning[needed].append(item)
    more = []
    for item, part in enumerate(trims.parts, first):
        index, role = part.sentence, part.cut.role
        more.append((item, index if part.within < 0 else first + part.within))
        if role is Role.LINK:
            requires[(requires == (index, before[index])).all(axis=1), 0] = item
        elif role is Role.CLAUSE:
            more += [(other, item) for other in leaning[index] if other > index]
    requires = np.concatenate([requires, np.array(more, dtype=np.intp).reshape(-1, 2)])
    return Links(requires, _completed(links.requires_any, trims, first))


def _completed(needs: Needs, trims: Trims, first: int) -> Needs:
    """A surname needs no introduction once its own sentence, or an earlier one, completes it."""
    names = {
        (part.sentence, part.cut.source): (item, part.text)
        for item, part in enumerate(trims.parts, first)
        if part.cut.role is Role.NAME
    }
    if not names:
        return needs
    rows, earlier = list(needs), defaultdict(list)
    # Two rows that start alike are for two names from one source, and only one is completed.
    alike = Counter((index, options[0]) for index, options in rows)
    for index, options in rows:
        if alike[key := (index, options[0])] == 1 and key in names:
            item, name = names[key]
            earlier[options[0], name].append(item)
            options.extend(earlier[options[0], name])
    flat = np.array([each for _, options in rows for each in options], dtype=np.intp)
    return Needs(needs.items, np.cumsum([0, *(len(options) for _, options in rows)]), flat)
