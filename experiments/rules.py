"""How much text each rule counts against.

    python experiments/rules.py CORPORA --sample 20

`--sample` prints that many marked sentences for each rule, drawn by their words, to read.
"""

import argparse
import random
from collections import defaultdict

import numpy as np
from folders import add_corpora
from problems import print_table
from references import CAPS, cases

from optsum import Prepared
from optsum.text.rules.eligibility import review


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_corpora(parser, CAPS)
    parser.add_argument("--sample", type=int, default=0)
    arguments = parser.parse_args()
    words = defaultdict(lambda: defaultdict(int))
    marked, seen = defaultdict(list), set()
    for case in cases(arguments.corpora):
        if (key := tuple(case.topic.texts)) in seen:
            continue
        seen.add(key)
        text = Prepared(case.topic.documents).text(case.settings)
        words["all"][case.corpus] += text.words.sum()
        for index, reason in review(text).reasons.items():
            words[reason][case.corpus] += text.words[index]
            marked[reason].append((text.words[index], text.unwrapped(index)))

    def row(reason: str) -> list[str]:
        shares = {name: words[reason][name] / words["all"][name] for name in CAPS}
        most = max(shares, key=shares.get)
        return [reason, f"{np.mean(list(shares.values())):.2%}", f"{shares[most]:.1%} in {most}"]

    print_table(["rule", "words marked, mean of the corpora", "most"], map(row, sorted(marked)))
    rng = random.Random(0)
    for reason, found in sorted(marked.items()) if arguments.sample else ():
        sizes, sentences = zip(*found, strict=True)
        print(f"\n{reason}", *rng.choices(sentences, sizes, k=arguments.sample), sep="\n  ")


if __name__ == "__main__":
    main()
