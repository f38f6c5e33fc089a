"""Time `pack` beside trimwise's lexical mode, on the papers of covidqa joined into one text.

python experiments/speed_pack.py QUESTIONS
"""

import re
import statistics
import time
from functools import partial

from needs import needs
from questions import parser, read_questions

import optsum

with needs("trimwise"):
    from trimwise import Trimmer

SIZES = [(1000, 100), (3000, 300), (10_000, 100), (10_000, 2000), (50_000, 6000)]
SIZES += [(200_000, 100), (200_000, 6000), (200_000, 30_000)]
QUERIES = 5


def seconds(call, repeats):
    """The least time that a call takes, and its result."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        result = call()
        times.append(time.perf_counter() - started)
    return min(times), result


def main():
    questions = read_questions(parser(__doc__).parse_args().folder)
    questions = [each for name in ("covidqa", "hotpotqa") for each in questions if each.set == name]
    whole = "\n\n".join(dict.fromkeys(text for each in questions for text in each.documents))
    ends = [word.end() for word in re.finditer(r"\S+", whole)]
    print("| words in | words out | trimwise | `pack` | share | largest gap |\n" + "|---" * 6 + "|")
    for size, words in SIZES:
        text, repeats, rows = whole[: ends[size - 1]], max(1, 20_000 // size), []
        asked = [each.query for each in questions if each.documents[0][:200] in text]
        for query in (asked * QUERIES)[:QUERIES]:
            peer = partial(
                Trimmer().trim, text, words, unit="words", strategy="lexical", query=query
            )
            theirs, _ = seconds(peer, repeats)
            ours, context = seconds(partial(optsum.pack, text, query=query, words=words), repeats)
            rows.append((theirs, ours, context.result.gap))
        theirs, ours = (statistics.median(row[column] for row in rows) for column in (0, 1))
        times = f"{theirs * 1000:.1f} ms | {ours * 1000:.1f} ms | {ours / theirs:.2f}"
        print(f"| {size:,} | {words:,} | {times} | {max(row[2] for row in rows):.2%} |", flush=True)


if __name__ == "__main__":
    main()
