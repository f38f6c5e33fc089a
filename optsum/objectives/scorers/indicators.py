"""Surface indicators of a sentence's worth (Edmundson 1969; Salton et al. 1997).

Each runs from 0 to 1. Their names are part of the model format.
"""

import numpy as np

from optsum.objectives.features import Features
from optsum.objectives.scorers.basic import centroid, position, probability
from optsum.objectives.scorers.graph import cosine_graph
from optsum.objectives.scorers.vectors import capitalized, evenly_spaced, relative, shared_terms
from optsum.text import characters
from optsum.text.arrays import changes
from optsum.text.characters import has

WEIGHTS = {
    "position": 2.0,
    "title": 1.0,
    "query": 3.0,
    "length": 0.5,
    "numbers": 0.25,
    "names": 0.25,
    "cues": 0.5,
    "quotation": -0.25,
    "bushy_path": 0.5,
    "aggregate_similarity": 1.5,
}
"""What the `features` scorer adds up. A trained model has all of `INDICATORS` to draw on."""

INDICATORS = (
    *WEIGHTS,
    *("opening", "depth", "paragraph", "question", "content", "centroid", "probability"),
    *("echo", "near_query"),
)

LINK = 0.1  # The cosine from which two sentences are linked.
LINK_SAMPLE = 1000  # A longer text's links are counted to this many of its sentences.
_FULL_LENGTH = 30
_BLOCK = 2000

_CUES = {
    "en": "conclude concluded conclusion conclusions summary overall important importantly"
    " significant significantly results findings found purpose aim propose show shows showed"
    " suggest suggests therefore decided agreed announced main key",
    "de": "fazit zusammenfassend insgesamt wichtig wichtigste ergebnis ergebnisse ziel zeigt"
    " zeigen deshalb daher beschlossen",
    "fr": "conclusion résumé globalement important importante résultat résultats objectif montre"
    " montrent donc décidé annoncé principal",
    "es": "conclusión resumen importante resultado resultados objetivo muestra muestran decidió"
    " anunció principal",
    "pt": "conclusão resumo importante resultado resultados objetivo mostra mostram portanto"
    " decidiu anunciou principal",
    "it": "conclusione sintesi importante risultato risultati obiettivo mostra mostrano quindi"
    " deciso annunciato principale",
    "nl": "conclusie samenvattend kortom belangrijk belangrijkste resultaat resultaten doel"
    " blijkt daarom besloten",
    "ru": "вывод выводы итог важно результат результаты цель показывает поэтому главный",
    "zh": "总之 总结 结论 重要 结果 目的 表明 因此 决定 主要 关键",
}


def weighted_indicators(features: Features) -> np.ndarray:
    """The `features` scorer: the sum of the indicators under fixed weights."""
    values = indicators(features)
    return sum((weight * values[name] for name, weight in WEIGHTS.items()), np.zeros(1))


def indicators(features: Features) -> dict[str, np.ndarray]:
    """Each of `INDICATORS`, for each sentence."""
    text, scan, concepts = features.text, features.text.scan, features.concepts
    terms = np.maximum(np.diff(text.offsets), 1)
    initial, content = scan.initials, text.content
    cues = scan.among(_CUES.get(text.language, "").split())[scan.terms]
    before, asked = features.words_before, features.query_similarity()
    return {
        "position": position(features),
        "title": _title_overlap(features),
        "query": relative(asked),
        "length": np.minimum(text.words / _FULL_LENGTH, 1),
        "numbers": text.by_sentence(has(initial, characters.DIGIT)) / terms,
        "names": text.by_sentence(capitalized(text)) / terms,
        "cues": 1.0 * (text.by_sentence(cues) > 0),
        "quotation": 1.0 * (text.count(characters.QUOTES) > 0),
        "bushy_path": relative(_links(features)),
        "aggregate_similarity": relative(cosine_graph(features)(np.ones(len(text)))),
        "opening": np.exp(before / -100),
        "depth": before / np.maximum(np.bincount(text.document, text.words), 1)[text.document],
        "paragraph": 1.0 * changes(text.paragraph),
        "question": 1.0 * (text.count("?!？！") > 0),
        "content": text.by_sentence(content) / terms,
        "centroid": relative(centroid(features)),
        "probability": relative(probability(features)),
        "echo": relative(concepts.by_sentence(concepts.log_count) / (terms + 5)),
        "near_query": relative(features.focus.nearness(200) if features.focus else asked),
    }


def _title_overlap(features: Features) -> np.ndarray:
    """The cosine to the document's title or, if it has none, its first sentence."""
    title = np.arange(len(features.text)) - features.position
    return np.minimum((features.tfidf * features.tfidf[title]).sum(axis=1), 1)


def _links(features: Features) -> np.ndarray:
    """How many other sentences each is linked to."""
    rows = shared_terms(features.tfidf)
    sample = evenly_spaced(rows.shape[0], LINK_SAMPLE)
    others = rows[sample].T.tocsr()
    blocks = (rows[first : first + _BLOCK] for first in range(0, rows.shape[0], _BLOCK))
    links = np.concatenate([(block @ others >= LINK).sum(axis=1) for block in blocks])
    links[sample] -= (rows * rows).sum(axis=1)[sample] >= LINK
    return links
