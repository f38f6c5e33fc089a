"""What the input shows about each sentence, stem and concept: the inputs of the fitted model.

Each function yields (name, values). A signal that is not yielded is 0 everywhere.
"""

from collections.abc import Iterator

import numpy as np

from optsum.objectives.features import Features
from optsum.text import characters
from optsum.text.arrays import changes
from optsum.text.characters import has
from optsum.text.document import Kind
from optsum.text.lexicons.function_words import WORD_CLASSES
from optsum.text.rules.outcomes import outcomes
from optsum.text.rules.outline import summing_up
from optsum.text.rules.recurring import recurrence

Signals = Iterator[tuple[str, np.ndarray]]

_MOST_ANCHORING = 0.8


def anchoring(features: Features) -> float:
    """How far `agreement` replaces the fitted signals of position and repetition.

    They were fitted on topics of a few documents. With more, what several documents say early
    matters most, and a fixed formula measures that.
    """
    return min(max(len(features.text.documents) - 2, 0) / 8, _MOST_ANCHORING)


def sentence_signals(features: Features) -> Signals:
    """A concept takes the mean over the sentences that hold it."""
    text, concepts = features.text, features.concepts
    before, placed = features.words_before, ~features.unordered * (1 - anchoring(features))
    opening = placed * np.exp(before / -100)
    yield "opening", opening
    yield "opening_of_short_text", opening * np.exp(text.words.sum() / -1000)
    yield "early", placed * np.exp(before / -400)
    length = np.bincount(text.document, text.words)[text.document]
    long = np.log((length / 600).clip(1, 8))
    yield "conclusion", placed * long * np.exp((length - before - text.words) / -100)
    yield "set_aside", ~features.prose

    if features.reviewed:
        found = outcomes(text)
        yield "aim", found.aim
        yield "result", found.result
        yield "summing_up", summing_up(text)
        if len(text.documents) > 2:
            yield "recurring", np.log(recurrence(text))

    yield "brackets", text.count("([{") > 0
    sentence, stems = text.content_tokens
    commonness = np.bincount(sentence, features.log_frequency[stems], len(text))
    topical = commonness / np.maximum(text.content_size, 1)
    yield "topical", topical / (topical.mean() or 1)
    stock = concepts.by_sentence(concepts.log_count * concepts.is_stock)
    yield "stock_phrases", stock / np.maximum(text.offsets[1:] - text.offsets[:-1], 1)
    if features.focus:
        yield "query_nearby", features.focus.nearness(30)
        yield "query_passage", features.focus.nearness(400)
    if features.query and features.talk:
        speakers = {block.speaker or "" for block in text.blocks}
        asked = {name for name in speakers if name and name.lower() in features.query.lower()}
        yield "asked_speaker", np.array([each.speaker in asked for each in text.blocks])[text.block]


def stem_signals(features: Features) -> Signals:
    """A concept takes the sum over its first and its last stem."""
    text, frequency = features.text, features.frequency
    content, fitted = ~text.is_stop, 1 - anchoring(features)
    for name, lists in WORD_CLASSES.items():
        members = np.zeros(len(text.stems), dtype=bool)
        members[text.form_stems[text.scan.among(lists.get(text.language, "").split())]] = True
        yield name, members
    yield "common_stop_word", np.log1p(frequency * (100 / len(text.tokens))) * text.is_stop
    introduced = np.zeros(len(text.stems))
    opening = ~features.unordered * np.exp(features.words_before / -60)
    np.maximum.at(introduced, text.tokens, opening[text.sentence])
    yield "introduced_early", fitted * introduced * content
    if (titled := _in_titles(features)).any():
        yield "in_title", titled * content
    if features.unordered.any():  # In talk and reviews, short words are small talk.
        yield "long_word", np.log(features.letters) * features.unordered.mean()
        if features.talk:  # The commonest are the speakers' names and "yeah".
            excess = np.log(np.maximum(frequency * (300 / len(text.tokens)), 1))
            yield "common_in_talk", features.talk * excess * content
    if features.focus:
        yield "asked", fitted * (features.query_counts > 0)
        yield "common_despite_query", fitted * features.log_frequency * content
        near = features.focus.nearness(100)
        closeness = np.exp(2 * (near - near.max()))
        yield "query_company", text.by_stem(closeness[text.sentence]) / (frequency + 1) * content


def concept_signals(features: Features) -> Signals:
    """Signals of the pair itself."""
    text, concepts = features.text, features.concepts
    first, last, holders = concepts.first, concepts.last, concepts.holders
    anchored = anchoring(features)
    fitted = 1 - anchored
    yield "repetition", fitted * concepts.log_count
    yield "once", fitted * (concepts.count == 1)
    reach = holders[concepts.start + concepts.count - 1] - holders[concepts.start]
    yield "span", fitted / len(text) * reach
    yield "stock_repetition", concepts.log_count * concepts.is_stock
    yield "both_content", ~(text.is_stop[first] | text.is_stop[last])
    yield "rarer_word", np.minimum(features.log_frequency[first], features.log_frequency[last])
    yield "stutter", (first == last) & ~concepts.is_unigram
    yield "broken", concepts.is_broken
    named = _named(features)
    yield "name", named[first] * named[last]
    if anchored:
        yield "agreement", anchored * np.log(agreement(features))


def agreement(features: Features) -> np.ndarray:
    """High for a concept that many documents hold early. Nothing in it is fitted."""
    concepts, asked = features.concepts, features.query_counts > 0
    opens = changes(features.text.document[concepts.holders])
    opens[concepts.start] = True
    early = concepts.total(opens / np.sqrt(1 + features.sentences_before)[concepts.holders])
    weights = (early + concepts.log_count / 2) * np.where(concepts.count == 1, 0.5, 1)
    weights *= 1 + asked[concepts.first] + asked[concepts.last]
    return weights * np.where(concepts.is_stock, 0.2, 1)


def _in_titles(features: Features) -> np.ndarray:
    """Whether each stem is in a document's title, or in the heading that it opens with."""
    text = features.text
    titled = np.zeros(len(text.stems), dtype=bool)
    if titles := " ".join(filter(None, (document.title for document in text.documents))):
        titled[text.encode(titles)] = True
    for index in ((features.position == 0) & text.is_in(Kind.HEADING)).nonzero()[0].tolist():
        titled[text.tokens[text.offsets[index] : text.offsets[index + 1]]] = True
    return titled


def _named(features: Features) -> np.ndarray:
    """The share of each content stem's uses inside a sentence that have a capital."""
    text = features.text
    opens, size = changes(text.sentence), len(text.stems)
    capital = has(text.scan.initials, characters.UPPER) & ~opens & text.content
    inner = features.frequency - np.bincount(text.tokens[opens], minlength=size)
    return np.bincount(text.tokens[capital], minlength=size) / np.maximum(inner, 1)
