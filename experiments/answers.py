"""How often the answer survives: `pack`, cross-validated, beside BM25, trimwise and two models.

python experiments/answers.py QUESTIONS [--neural CACHE]
"""

from collections import Counter, defaultdict
from functools import cache

import numpy as np
import Stemmer
from fit_answers import fitted, text_of
from needs import needs
from questions import FOLDS, WORDS, cached_models, parser, plain, read_questions

import optsum

CHUNK = 100  # Words.
stemmer = cache(Stemmer.Stemmer)


def bm25(question, texts):
    stem = stemmer(question.record["language"]).stemWords
    bags = [Counter(stem(plain(text).split())) for text in texts]
    lengths = np.array([bag.total() for bag in bags])
    counts = np.array([[bag[term] for bag in bags] for term in stem(plain(question.query).split())])
    holding = (counts > 0).sum(axis=1)
    rarity = np.log(1 + (len(texts) - holding + 0.5) / (holding + 0.5))
    return rarity @ (counts / (counts + 1.2 * (0.25 + 0.75 * lengths / lengths.mean())))


def best_first(question, scores):
    """The best sentences that still fit, in source order."""
    text, room, taken = text_of(question), WORDS[question.set], []
    for index in np.argsort(-scores, stable=True):
        if text.words[index] <= room:
            taken.append(index)
            room -= text.words[index]
    return " ".join(text.texts[index] for index in sorted(taken))


def bm25_sentences(question):
    return best_first(question, bm25(question, text_of(question).texts))


def bm25_chunks(question):
    split = [each.split() for each in question.documents]
    chunks = [" ".join(all[at : at + CHUNK]) for all in split for at in range(0, len(all), CHUNK)]
    order = np.argsort(-bm25(question, chunks), stable=True)
    return " ".join(" ".join(chunks[index] for index in order).split()[: WORDS[question.set]])


def trimwise(question):
    with needs("trimwise"):
        from trimwise import Trimmer

    given = {"limit": WORDS[question.set], "unit": "words", "strategy": "lexical"}
    return Trimmer().trim("\n\n".join(question.documents), query=question.query, **given).text


def packed(question, **options):
    words = WORDS[question.set]
    return optsum.pack(question.documents, query=question.query, words=words, **options).text


def held_out(questions, key, methods, models=None):
    """Whether each method keeps each answer, with numbers fitted to the other groups."""
    kept = defaultdict(dict)
    for group in sorted(set(map(key, questions))):
        with fitted([each for each in questions if key(each) != group], models):
            for name, method in methods.items():
                kept[name] |= judged([each for each in questions if key(each) == group], method)
    return kept


def judged(questions, method):
    made = ((each, method(each)) for each in questions)
    return {each: each.is_kept(context) for each, context in made if context is not None}


def show(rows):
    print("| method |", " | ".join(WORDS), "| mean |\n" + "|---" * (len(WORDS) + 2) + "|")
    for name, kept in rows.items():
        shares = [100 * np.mean([kept[each] for each in kept if each.set == s]) for s in WORDS]
        print(f"| {name} |", *(f"{each:.0f} |" for each in shares), f"{np.mean(shares):.1f} |")
    print(flush=True)


def without_models(questions):
    peers = {"BM25, sentences": bm25_sentences, "BM25, chunks": bm25_chunks, "trimwise": trimwise}
    rows = {name: judged(questions, method) for name, method in peers.items()}
    rows |= held_out(questions, lambda each: each.fold, {"`pack`": packed})
    show(rows | held_out(questions, lambda each: each.family, {"`pack`, set left out": packed}))


def with_models(questions, rerank, embed):
    sample, scored = [each for each in questions if each.sampled], Counter()

    def cosines(each):
        return embed(text_of(each).texts) @ embed([each.query])[0]

    def counted(each):
        def reranker(query, texts):
            scored[each.set] += len(texts)
            return rerank(query, texts)

        return reranker

    alone = {
        "embeddings alone": lambda each: best_first(each, cosines(each)),
        "reranker alone": lambda each: best_first(each, rerank(each.query, text_of(each).texts)),
    }
    helped = {
        "`pack`": lambda each: {},
        "`pack`, embeddings": lambda each: {"embeddings": embed},
        "`pack`, reranker": lambda each: {"reranker": counted(each)},
    }
    methods = {
        name: lambda each, help=help: packed(each, **help(each)) if each.sampled else None
        for name, help in helped.items()
    }
    rows = {name: judged(sample, method) for name, method in alone.items()}
    show(rows | held_out(questions, lambda each: each.fold, methods, (rerank, embed)))
    for name in WORDS:
        total = sum(len(text_of(each)) for each in sample if each.set == name)
        print(f"{name}: the reranker scored {scored[name] / total:.1%} of {total} sentences")


if __name__ == "__main__":
    given = parser(__doc__).parse_args()
    print(f"{FOLDS} folds, by document")
    if given.neural:
        with_models(read_questions(given.folder), *cached_models(given.neural))
    else:
        without_models(read_questions(given.folder))
