"""Four scorers against sumy's methods of the same names, on texts of 300 sentences.

    python experiments/speed_scorers.py CORPORA

Both sides get the same sentences, split beforehand, and go from their text to the best five:
words, stop words, stems and scores. The second table has every scorer on 20,000 sentences.
"""

import argparse
import statistics
import tempfile
import time
import tracemalloc
import warnings
from functools import partial
from pathlib import Path
from timeit import repeat

import numpy as np
from folders import add_corpora
from needs import needs
from problems import print_table
from speed_summarize import provide_punkt

from optsum import Prepared, Settings
from optsum.objectives.scorers import SCORERS, score
from optsum.studies.corpora.corpus import read_corpus

with needs("sumy"):
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
    from sumy.nlp.stemmers import Stemmer
    from sumy.nlp.tokenizers import Tokenizer
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.summarizers.lsa import LsaSummarizer
    from sumy.summarizers.luhn import LuhnSummarizer
    from sumy.summarizers.text_rank import TextRankSummarizer
    from sumy.utils import get_stop_words

PEERS = {
    "lexrank": LexRankSummarizer,
    "textrank": TextRankSummarizer,
    "lsa": LsaSummarizer,
    "luhn": LuhnSummarizer,
}
NAMES = ("multinews", "squality", "qmsum", "pubmed", "billsum")
SENTENCES, LONG, BEST = 300, 20_000, 5
UNITS = Settings(split=False, language="en")


def ours(name, sentences):
    scores = score(name, Prepared(sentences).features(UNITS))
    return [sentences[index] for index in np.argsort(-scores)[:BEST]]


def theirs(summarizer, tokenizer, sentences):
    paragraph = Paragraph([Sentence(sentence, tokenizer) for sentence in sentences])
    return summarizer(ObjectDocumentModel([paragraph]), BEST)


def seconds(call, runs=3):
    """The least processor time of some runs."""
    return min(repeat(call, timer=time.process_time, number=1, repeat=runs))


def against_sumy(name, texts, tokenizer):
    summarizer = PEERS[name](Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    fast = [seconds(partial(ours, name, text)) for text in texts]
    slow = [seconds(partial(theirs, summarizer, tokenizer, text)) for text in texts]
    own, peer = map(statistics.geometric_mean, (fast, slow))
    worst = min(np.divide(slow, fast))
    return [name, f"{1000 * own:.1f}", f"{1000 * peer:.0f}", f"{peer / own:.0f}x", f"{worst:.0f}x"]


def at_length(name, sentences):
    ours(name, sentences[:SENTENCES])  # Imports are not counted.
    taken = seconds(partial(ours, name, sentences), 1)
    features = Prepared(sentences).features(UNITS)
    tracemalloc.start()
    score(name, features)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return [name, f"{taken:.2f}", f"{peak / 1e6:.0f}"]


def corpus_sentences(path):
    documents = dict.fromkeys(each for topic in read_corpus(path) for each in topic.texts)
    return Prepared(list(documents)).text(Settings()).texts


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add_corpora(parser, NAMES, generated=True)
    folder = parser.parse_args().corpora
    corpora = [corpus_sentences(folder / f"{name}.jsonl") for name in NAMES]
    texts = [each[first : first + SENTENCES] for each in corpora for first in (0, 3 * SENTENCES)]
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        provide_punkt([" ".join(text) for text in texts], Path(scratch))
        tokenizer = Tokenizer("english")
        print_table(
            ["scorer", "optsum ms", "sumy ms", "ratio", "worst ratio"],
            (against_sumy(name, texts, tokenizer) for name in PEERS),
        )
    long = [sentence for each in corpora for sentence in each][:LONG]
    print_table(
        [f"{len(long):,} sentences", "seconds", "peak MB"],
        (at_length(name, long) for name in SCORERS if name not in ("query", "embedding")),
    )


if __name__ == "__main__":
    main()
