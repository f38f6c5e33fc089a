"""What `trim` and `known` do to summaries: the tables of docs/briefings.md.

    python experiments/briefings.py CORPORA

`--only chosen` and `--only clauses` print sentences to be labelled, with the cuts in ⟦brackets⟧.
"""

import argparse
import logging
import random
from statistics import fmean

from folders import add_corpora
from problems import geometric_mean, print_table
from references import CAPS, cases

from optsum import Prepared, Settings
from optsum.studies.scoring.rouge import Rouge, bigrams, tokenize
from optsum.text.clauses.cuts import Role
from optsum.text.languages import stem, stop_words

ENGLISH = [name for name in CAPS if name[-3:] not in ("_de", "_fr", "_zh")]
UPDATE = Settings(words=100, language="en")
SAMPLE = 200


def trim_rows(folder):
    gains = []
    for name in ENGLISH:
        plain, trimmed, cut, proved = [], [], [], []
        for case in cases(folder, [name]):
            prepared, rouge = Prepared(case.topic.documents), Rouge(case.topic.references)
            summary = prepared.summarize(case.settings.replace(trim=True))
            plain.append(rouge.score(prepared.summarize(case.settings).text).recall)
            trimmed.append(rouge.score(summary.text).recall)
            gone = sum(len(at.text.split()) for each in summary.sentences for at in each.cut)
            cut.append(gone / (gone + summary.lengths["words"]))
            proved.append(summary.result.status == "optimal")
        gains.append(fmean(trimmed) / fmean(plain))
        scores = (f"{100 * fmean(each):.2f}" for each in (plain, trimmed))
        yield name, *scores, f"{gains[-1] - 1:+.1%}", f"{fmean(cut):.1%}", f"{fmean(proved):.0%}"
    yield "geometric mean", "", "", f"{geometric_mean(gains) - 1:+.1%}", "", ""


def known_rows(folder):
    """Each article after a topic's first, summarized with and without those before it."""
    stop = set(stem(sorted(stop_words("en")), "en"))

    def pairs(*texts):
        found = (pair for text in texts for pair in bigrams(tokenize(text)))
        return {pair for pair in found if not stop.issuperset(pair)}

    measures = {"default": [], "known": []}
    for case in cases(folder, ["multinews"]):
        texts = [each for each in case.topic.texts if len(each.split()) > UPDATE.words]
        for place in range(1, len(texts)):
            seen, prepared = pairs(*texts[:place]), Prepared(texts[place])
            news = pairs(*case.topic.references) - seen
            for name, known in (("default", None), ("known", texts[:place])):
                summary = prepared.summarize(UPDATE.replace(known=known))
                own, proved = pairs(summary.text), summary.result.status == "optimal"
                found = len(own & seen), len(own & news), summary.lengths["words"], proved
                measures[name].append(found)
    for name, rows in measures.items():
        *means, proved = map(fmean, zip(*rows, strict=True))
        yield name, len(rows), *(f"{mean:.2f}" for mean in means), f"{proved:.0%}"


def sample(folder, marked, seed):
    """From the topics with odd numbers, each corpus in turn."""
    turns = []
    for name in ENGLISH:
        found = {each for case in cases(folder, [name])[1::2] for each in marked(case)}
        shuffled = random.Random(seed).sample(sorted(found), len(found))
        turns += [(turn, name, each) for turn, each in enumerate(shuffled)]
    return sorted((name, each) for _, name, each in sorted(turns)[:SAMPLE])


def chosen_cuts(case):
    """The trimmed sentences of a summary."""
    summary = Prepared(case.topic.documents).summarize(case.settings.replace(trim=True))
    for each in (each for each in summary.sentences if each.cut):
        source = summary.documents[each.document].text[each.start : each.end]
        yield _marked(source, [(at.start - each.start, at.end - each.start) for at in each.cut])


def clause_cuts(case):
    """Each sentence that has a whole clause to lose, chosen or not, without one of them."""
    items = Prepared(case.topic.documents).task(case.settings.replace(trim=True)).candidates
    for part in (each for each in items.trims.parts if each.cut.role is Role.CLAUSE):
        yield _marked(items.text.unwrapped(part.sentence), [part.cut[:2]])


def _marked(string, spans):
    for start, end in reversed(spans):
        string = f"{string[:start]}⟦{string[start:end]}⟧{string[end:]}"
    return " ".join(string.split())


def main():
    samples = {"chosen": chosen_cuts, "clauses": clause_cuts}
    parser = argparse.ArgumentParser(description=__doc__)
    add_corpora(parser, ENGLISH)
    parser.add_argument("--only", choices=["trim", "known", *samples])
    parser.add_argument("--seed", type=int, default=0, help="of the sample")
    given = parser.parse_args()
    logging.disable(logging.WARNING)
    if given.only in samples:
        for number, row in enumerate(sample(given.corpora, samples[given.only], given.seed), 1):
            print(number, *row)
    if given.only in (None, "trim"):
        header = ["corpus", "default", "trim", "gain", "words cut", "proved"]
        print_table(header, trim_rows(given.corpora))
    if given.only in (None, "known"):
        header = ["", "articles", "known pairs", "new reference pairs", "words", "proved"]
        print_table(header, known_rows(given.corpora))


if __name__ == "__main__":
    main()
