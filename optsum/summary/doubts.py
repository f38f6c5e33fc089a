"""What counts against a sentence that is no running text, and what can outweigh that."""

import numpy as np

from optsum.objectives.features import Features
from optsum.objectives.terms import Terms
from optsum.settings import Settings
from optsum.text.rules.eligibility import review

NEVER = frozenset(("furniture", "reference", "quoted", "unreadable"))
"""The format itself says that these are no part of the text, or that they cannot be shown."""
_LOSS = {"capitals": 0.5, "row": 0.7, "note": 0.8}
"""The share of its worth that a sentence loses. For any other reason, all of it."""
_SUBSTANTIAL = frozenset(("capitals", "row", "note", "caption", "code", "boilerplate"))
"""These may hold an answer that running text touches on as well."""


def losses(features: Features, claim: np.ndarray) -> np.ndarray:
    """The share of its worth that each sentence loses, less as its `claim` passes that of prose."""
    reasons, loss = review(features.text).reasons, np.zeros(len(features.text))
    loss[list(reasons)] = [_LOSS.get(why, 1) for why in reasons.values()]
    if not claim.any():
        return loss
    level = claim / max(claim[review(features.text).fit].max(initial=0), 1e-9)
    for index in (loss * (level > 0.7)).nonzero()[0].tolist():
        if reasons[index] not in NEVER:
            even = 0.7 if reasons[index] in _SUBSTANTIAL else 1
            loss[index] *= 1 - np.clip((level[index] - even) / 0.4, 0, 1)
    return loss


def claims(features: Features, terms: Terms, settings: Settings) -> np.ndarray:
    """How strongly the caller asks for each sentence, by a query or by scores of their own."""
    scored = settings.relevance is not None and not isinstance(settings.relevance, str | dict)
    if terms.relevance is not None and (
        scored or (features.query and settings.embeddings is not None)
    ):
        scores = terms.relevance / np.maximum(features.text.words, 1)
        return scores - scores.min()
    return features.focus.held if features.focus else np.zeros(len(features.text))
