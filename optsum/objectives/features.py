"""What scorers and recipes know of a text: each part is computed on first use, and kept."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from optsum.errors import InputError
from optsum.objectives.concepts import Concepts, find_concepts
from optsum.objectives.mentions import Emphasis, emphasis
from optsum.objectives.query import Focus, subject
from optsum.objectives.similarity import Space, reciprocal, scale_rows, term_similarity, unit_rows
from optsum.text.analysis import Text
from optsum.text.dates import timestamps
from optsum.text.languages import stop_words
from optsum.text.rules.eligibility import review
from optsum.text.scan import split_terms

logger = logging.getLogger("optsum")


@dataclass(eq=False)
class Features:
    """A text with its query, dates and embeddings, and the matrices derived from them."""

    text: Text
    query: str | None = None
    dates: Sequence[Any] | None = None
    embeddings: Any = None
    about: Any = None

    def per_sentence(self, values: Any, name: str, *, dimensions: int = 1) -> np.ndarray:
        """A caller's numbers, given for each sentence or for each document, for each sentence."""
        try:
            array = np.asarray(values, dtype=float)
        except (TypeError, ValueError) as error:
            raise InputError(f"{name} must be an array of numbers: {error}") from error
        sentences, documents = len(self.text), len(self.text.documents)
        if array.ndim != dimensions or len(array) not in (sentences, documents):
            each = "number" if dimensions == 1 else "vector"
            raise InputError(
                f"{name} needs one {each} for each sentence ({sentences}) or for each document"
                f" ({documents}), but has shape {array.shape}"
            )
        if not np.isfinite(array).all():
            raise InputError(f"{name} holds NaN or infinity")
        return array if len(array) == sentences else array[self.text.document]

    @cached_property
    def position(self) -> np.ndarray:
        """Each sentence's place in its document, from 0."""
        document = self.text.document
        return np.arange(len(document)) - np.searchsorted(document, document)

    @cached_property
    def times(self) -> np.ndarray | None:
        """Each document's date in seconds, from `dates` or its own. None unless all have one."""
        return timestamps(self.text.documents, self.dates)

    @cached_property
    def frequency(self) -> np.ndarray:
        """How often each stem occurs."""
        return np.bincount(self.text.tokens, minlength=len(self.text.stems))

    @cached_property
    def log_frequency(self) -> np.ndarray:
        return np.log(self.frequency)

    @property
    def letters(self) -> np.ndarray:
        """The mean length of each stem's terms, as they are written."""
        begin, end = self.text.scan.term_spans
        return self.text.by_stem(end - begin) / self.frequency

    @cached_property
    def prose(self) -> np.ndarray:
        """False for headings, boilerplate and fragments; true for all of a caller's own units."""
        return review(self.text).fit if self.reviewed else np.ones(len(self.text), dtype=bool)

    @cached_property
    def unordered(self) -> np.ndarray:
        """True in talk and in lists of opinions, where coming first says nothing."""
        if not self.reviewed:
            return np.zeros(len(self.text), dtype=bool)
        shapes = review(self.text).shapes
        return shapes.unconnected | shapes.dialogue

    @cached_property
    def talk(self) -> float:
        """The share of the sentences that are in transcripts."""
        return float(review(self.text).shapes.dialogue.mean()) if self.reviewed else 0.0

    @property
    def reviewed(self) -> bool:
        """Whether the reading rules can say anything of the text."""
        return self.text.split and len(self.text.tokens) > 0

    @cached_property
    def words_before(self) -> np.ndarray:
        """The words of prose before each sentence in its document."""
        return self.before(self.text.words * self.prose)

    @cached_property
    def sentences_before(self) -> np.ndarray:
        """The same in sentences, so that a dateline does not make the lead second."""
        return self.before(self.prose)

    def before(self, amounts: np.ndarray) -> np.ndarray:
        """For each sentence, the total of the amounts of those before it in its document."""
        totals = amounts.cumsum() - amounts
        return totals - totals[np.arange(len(totals)) - self.position]

    @cached_property
    def concepts(self) -> Concepts:
        """The text's unigrams and bigrams."""
        return find_concepts(self.text)

    @cached_property
    def emphasis(self) -> Emphasis:
        """What other texts mention, or replies quote."""
        return emphasis(self.text, self.concepts, self.about)

    @cached_property
    def incidence(self) -> sparse.csr_array:
        """Sentences by stems: 1 where a sentence holds a content term."""
        return sparse.csr_array(self.text.counts > 0, dtype=float)

    @cached_property
    def idf(self) -> np.ndarray:
        """log(n / n_k) for n sentences of which n_k hold term k; 0 for stop words."""
        holding = self.incidence.sum(axis=0)
        return np.log(len(self.text) / np.maximum(holding, 1)) * (holding > 0)

    @cached_property
    def tfidf(self) -> sparse.csr_array:
        """Sentences by stems: tf * idf, each row of length 1 (or empty)."""
        weighted = sparse.csr_array(self.text.counts, dtype=float, copy=True)
        weighted.data *= self.idf[weighted.indices]
        return unit_rows(weighted)

    @cached_property
    def ngd(self) -> Space:
        """The mean of exp(-NGD) over all the pairs of terms that two sentences make."""
        shares = scale_rows(self.incidence, reciprocal(self.incidence.sum(axis=1)))
        return Space(shares, term_similarity(self.incidence))

    @cached_property
    def query_counts(self) -> np.ndarray:
        """How often each content stem of the text is in the query. All 0 without one."""
        stems = np.asarray(self.text.encode(subject(self.query)) if self.query else [], dtype=int)
        return np.bincount(stems, minlength=len(self.text.stems)) * ~self.text.is_stop

    @cached_property
    def focus(self) -> Focus | None:
        """Where the text is about the query. None if it holds none of the query's terms."""
        stems = self.query_counts.nonzero()[0]
        if len(stems):
            return Focus(self.text, stems, self.frequency)
        if self.query and self.embeddings is None:
            terms = set(split_terms(subject(self.query)))
            if terms - stop_words(self.text.language):
                logger.warning("no word of the query %r is in the text", self.query)
        return None

    @cached_property
    def embedded(self) -> tuple[np.ndarray, np.ndarray | None]:
        """Unit vectors of the sentences, and of the query if a model can make one."""
        from optsum.objectives.embeddings import embed, is_model

        if is_model(self.embeddings):
            return embed(self.embeddings, list(self.text.texts), self.query)
        return unit_rows(self.per_sentence(self.embeddings, "embeddings", dimensions=2)), None

    def spaces(self, alpha: float, embedding_share: float) -> list[tuple[float, Space]]:
        """The similarities that a blend is made of, each with its share."""
        lexical = 1 - embedding_share
        spaces = []
        if lexical * alpha:
            spaces.append((lexical * alpha, Space(self.tfidf)))
        if lexical * (1 - alpha):
            spaces.append((lexical * (1 - alpha), self.ngd))
        if embedding_share:
            spaces.append((embedding_share, Space(self.embedded[0])))
        return spaces

    def centrality(self, alpha: float = 1, embedding_share: float = 0) -> np.ndarray:
        """Each sentence's similarity to the whole collection."""
        centre = unit_rows(self.embedded[0].mean(axis=0)[None])[0] if embedding_share else None
        return self._against(self.text.counts.sum(axis=0), centre, alpha, embedding_share)

    def query_similarity(self, alpha: float = 1, embedding_share: float = 0) -> np.ndarray:
        """Each sentence's similarity to the query. All 0 without one."""
        vector = self.embedded[1] if embedding_share else None
        share = 0 if vector is None else embedding_share
        return self._against(self.query_counts, vector, alpha, share)

    def _against(
        self, counts: np.ndarray, vector: np.ndarray | None, alpha: float, embedding_share: float
    ) -> np.ndarray:
        """The blended similarity to a passage with these term counts and this embedding."""
        lexical = alpha * (self.tfidf @ unit_rows((counts * self.idf)[None])[0])
        if alpha < 1:
            held = counts > 0
            lexical += (1 - alpha) * self.ngd.against(held / max(held.sum(), 1))
        if vector is None:
            return lexical
        semantic = np.maximum(self.embedded[0] @ vector, 0)
        return (1 - embedding_share) * lexical + embedding_share * semantic
