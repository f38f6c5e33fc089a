"""ROUGE-2 recall of the default and the other objectives, beside lead, sumy and the oracle.

    python experiments/quality.py CORPORA --cache sumy.json

The first run takes several minutes, most of it in sumy and in the similarity objectives.
`--cache` keeps sumy's summaries for the next run, and `--default-only` skips those objectives.
"""

import argparse
import hashlib
import json
from collections import defaultdict
from importlib.metadata import version
from pathlib import Path
from statistics import fmean
from types import SimpleNamespace

import numpy as np
from folders import add_corpora
from needs import needs
from problems import geometric_mean, print_table
from references import CAPS, FOLDS, Case, cases, examples, fit_from_scratch

from optsum import Prepared
from optsum.objectives.coefficients import COEFFICIENTS
from optsum.solvers.bnb import BranchAndBound
from optsum.studies.corpora.corpus import document_groups
from optsum.studies.evaluate.yardsticks import lead, oracle
from optsum.studies.scoring.rouge import Rouge
from optsum.studies.scoring.statistics import paired_test
from optsum.summary.budgets import Ruler
from optsum.summary.candidates import Candidates
from optsum.text.scan import split_terms

with needs("sumy"):
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
    from sumy.nlp.stemmers import Stemmer
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.summarizers.luhn import LuhnSummarizer
    from sumy.summarizers.text_rank import TextRankSummarizer
    from sumy.utils import get_stop_words

SUMY = {"LexRank": LexRankSummarizer, "TextRank": TextRankSummarizer, "Luhn": LuhnSummarizer}
SUMY_LANGUAGES = {"en": "english", "de": "german", "fr": "french"}
OBJECTIVES = {
    "mcmr": {"objective": "mcmr"},
    "pairwise": {"objective": "pairwise"},
    "facility": {"objective": "facility"},
    "saturated": {"objective": "saturated"},
    "dpp": {"objective": "dpp"},
}
EFFORT = 0.03  # Of the search, for those objectives.
PEERED = [name for name in CAPS if name != "vcsum_zh"]  # sumy has no Chinese without jieba.
UNSEEN = "default"


def sumy_picks(sentences: list[str], words: list[int], language: str, cap: int) -> dict:
    """Each method's sentences, filling the budget in rank order."""
    tokenizer = SimpleNamespace(
        to_words=lambda text: tuple(term for term in split_terms(text) if term.isalpha())
    )
    document = ObjectDocumentModel([Paragraph([Sentence(each, tokenizer) for each in sentences])])
    picks = {}
    for name, method in SUMY.items():
        summarizer = method(Stemmer(language))
        summarizer.stop_words = get_stop_words(language)
        ranked: list = []
        summarizer(document, lambda infos, ranked=ranked: ranked.extend(infos) or [])
        picks[name], room = [], cap
        for info in ranked:
            if words[info.order] <= room:
                room -= words[info.order]
                picks[name].append(info.order)
    return picks


def run(case: Case, systems: dict[str, dict], cache: dict) -> dict[str, tuple[float, bool]]:
    """Each system's recall in percent, and whether its summary was proved optimal."""
    prepared = Prepared(case.topic.texts)
    task = prepared.task(case.settings)
    text = task.text
    ruler = Ruler(Candidates(text, shared=False), None)
    rouge = Rouge(case.topic.references, language=text.language)
    picks = {"lead": lead(ruler, task.caps), "oracle": oracle(ruler, task.caps, rouge)}
    if text.language in SUMY_LANGUAGES:
        given = text.texts, text.words.tolist(), SUMY_LANGUAGES[text.language], task.caps["words"]
        key = hashlib.sha256(json.dumps([version("sumy"), *given]).encode()).hexdigest()
        if key not in cache:
            cache[key] = sumy_picks(*given)
        picks |= cache[key]
    outputs = {
        name: (ruler.candidates.join(sorted(chosen)), False) for name, chosen in picks.items()
    }
    for name, changes in systems.items():
        summary = prepared.summarize(case.settings.replace(**changes))
        outputs[name] = summary.text, summary.result.status == "optimal"
    return {name: (100 * rouge.score(out).recall, proof) for name, (out, proof) in outputs.items()}


def measure(all_cases: list[Case], objectives: dict, cache: dict) -> tuple[dict, dict]:
    """Recalls by system and corpus, and proofs by system."""
    pairs = examples(all_cases)
    by_fold = [fit_from_scratch([p for p in pairs if p[0].fold != fold]) for fold in range(FOLDS)]
    brief = {"solver": BranchAndBound(effort=EFFORT)}
    recalls, proofs = defaultdict(lambda: defaultdict(list)), defaultdict(list)
    for case in all_cases:
        COEFFICIENTS.update(by_fold[case.fold])  # The default, had it never seen this document.
        systems = {UNSEEN: {}, "default, without the query": {"query": None}}
        systems |= {name: changes | brief for name, changes in objectives.items()}
        for name, (recall, proved) in run(case, systems, cache).items():
            recalls[name][case.corpus].append(recall)
            if name in systems:
                proofs[name].append(proved)
    return recalls, proofs


def report(all_cases: list[Case], recalls: dict, proofs: dict) -> None:
    def best(systems, corpus):
        return max(systems, key=lambda name: fmean(recalls[name][corpus]))

    recalls["sumy"] = {corpus: recalls[best(SUMY, corpus)][corpus] for corpus in PEERED}
    peers = {corpus: best(["lead", *SUMY], corpus) for corpus in PEERED}
    here = [fmean(recalls[peer][corpus]) for corpus, peer in peers.items()]

    def system_row(name):
        means = {corpus: fmean(scores) for corpus, scores in recalls[name].items()}
        own = np.array([means[corpus] for corpus in PEERED])
        return [
            name,
            *(f"{means[corpus]:.2f}" if corpus in means else "" for corpus in CAPS),
            f"{geometric_mean(own / here):.2f}",
            f"{fmean(proofs[name]):.1%}" if name in proofs else "",
        ]

    def corpus_row(corpus):
        groups = document_groups([case.topic for case in all_cases if case.corpus == corpus])
        ours, theirs = recalls[UNSEEN][corpus], recalls[peers[corpus]][corpus]
        test = paired_test(ours, theirs, groups=groups)
        return [
            *(corpus, len(ours), peers[corpus], f"{fmean(ours) / fmean(theirs):.2f}"),
            f"{test.difference:+.2f} ({test.low:+.2f} to {test.high:+.2f})",
            f"{test.p_value:.3f}",
        ]

    header = ["system", *CAPS, "ratio", "proved"]
    print_table(header, map(system_row, [*proofs, "lead", "sumy", "oracle"]))
    header = ["corpus", "topics", "best peer", "ratio", "difference (95% interval)", "p"]
    print_table(header, map(corpus_row, PEERED))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add_corpora(parser, CAPS)
    parser.add_argument("--cache", type=Path, help="a file to keep sumy's summaries in")
    parser.add_argument("--default-only", action="store_true")
    arguments = parser.parse_args()

    path, all_cases = arguments.cache, cases(arguments.corpora)
    cache = json.loads(path.read_text()) if path and path.exists() else {}
    try:
        results = measure(all_cases, {} if arguments.default_only else OBJECTIVES, cache)
    finally:
        if path:
            path.write_text(json.dumps(cache))
    report(all_cases, *results)


if __name__ == "__main__":
    main()
