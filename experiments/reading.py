"""Make a sheet for a blind reading of several systems' summaries, and add up its scores.

    python experiments/reading.py sheet CORPORA FOLDER --seed 1 new.json old.json lead.json
    python experiments/reading.py tally FOLDER

A system's file maps "corpus/line" (lines count from 0) to its summary. `sheet` writes key.json,
and sheet.md for a reader who sees nothing else. The reader writes scores.jsonl beside them.
Topics on even lines were used for tuning, so only those on odd lines are drawn.
"""

import argparse
import json
import random
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from string import ascii_uppercase

from folders import add_corpora
from problems import print_table

TOPICS = {
    **{"multinews": 12, "cnndm": 8, "billsum": 5, "pubmed": 5, "scisummnet": 6, "squality": 6},
    **{"qmsum": 6, "klexikon_de": 3, "orangesum_fr": 3},
    **{"shop_reviews": 2, "dialogsum": 2, "opinosis": 2},
}
FAULTS = ("dangling", "opening", "quote", "junk", "repeat", "misleading", "off-topic", "order")
INSTRUCTIONS = """# Summaries to read

Each topic has key points, perhaps a question, and several summaries in random order. Read each as a
busy colleague would, who has not seen the documents. Ignore the source's casing and spacing. Give:

- reads, 1 to 5: can it be followed from start to end?
- informs, 1 to 5: does it give the key points, or answer the question?
- send, 0 or 1: would you pass it on as it is?
- faults, any of: dangling (a name, pronoun or "the X" never introduced); opening (does not start
  by saying what this is about); quote (cut or unattributed); junk; repeat; misleading (neighbours
  imply something false); off-topic; order.

Write one JSON line a summary to scores.jsonl, with a note of a few words on its worst fault:
{"topic": 1, "summary": "A", "reads": 3, "informs": 2, "send": 0, "faults": ["junk"], "note": "..."}
"""


def sheet(arguments: argparse.Namespace) -> None:
    rng = random.Random(arguments.seed)
    systems = {path.stem: json.loads(path.read_text("utf-8")) for path in arguments.systems}
    keys = (json.loads((folder / "key.json").read_text("utf-8")) for folder in arguments.after)
    drawn, read = [], {name for key in keys for _, name in key.values()}
    for corpus, count in TOPICS.items():
        lines = (arguments.corpora / f"{corpus}.jsonl").read_bytes().splitlines()
        offered = range(0 if arguments.tuning else 1, len(lines), 2)
        numbers = rng.sample([each for each in offered if f"{corpus}/{each}" not in read], count)
        drawn += [(f"{corpus}/{number}", json.loads(lines[number])) for number in numbers]
    rng.shuffle(drawn)
    parts, key = [INSTRUCTIONS], {}
    for number, (name, topic) in enumerate(drawn, 1):
        question = f"Question: {topic['query']}\n\n" if topic.get("query") else ""
        parts.append(f"## Topic {number}\n\n{question}Key points: {topic['references'][0]}\n")
        order = rng.sample(list(systems), len(systems))
        for letter, system in zip(ascii_uppercase, order, strict=False):
            parts.append(f"### {number}{letter}\n\n{systems[system][name]}\n")
            key[f"{number}{letter}"] = system, name
    arguments.folder.mkdir(parents=True, exist_ok=True)
    (arguments.folder / "sheet.md").write_text("\n".join(parts), "utf-8")
    (arguments.folder / "key.json").write_text(json.dumps(key), "utf-8")


def tally(arguments: argparse.Namespace) -> None:
    key = json.loads((arguments.folder / "key.json").read_text("utf-8"))
    scores = defaultdict(list)
    for line in (arguments.folder / "scores.jsonl").read_text("utf-8").splitlines():
        score = json.loads(line)
        scores[key[f"{score['topic']}{score['summary']}"][0]].append(score)

    def row(system: str) -> list:
        own = scores[system]
        means = [f"{fmean(each[name] for each in own):.2f}" for name in ("reads", "informs")]
        shares = [fmean(each["send"] for each in own)]
        shares += [fmean(fault in each["faults"] for each in own) for fault in FAULTS]
        return [system, len(own), *means, *(f"{share:.0%}" for share in shares)]

    print_table(["system", "topics", "reads", "informs", "send", *FAULTS], map(row, sorted(scores)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    steps = parser.add_subparsers(required=True)
    making, adding = steps.add_parser("sheet"), steps.add_parser("tally")
    add_corpora(making, TOPICS)
    for each, step in ((making, sheet), (adding, tally)):
        each.add_argument("folder", type=Path)
        each.set_defaults(step=step)
    making.add_argument("systems", nargs="+", type=Path)
    making.add_argument("--seed", type=int, default=0)
    making.add_argument("--after", type=Path, nargs="+", default=[], help="sheets already read")
    making.add_argument("--tuning", action="store_true", help="draw from the even lines instead")
    arguments = parser.parse_args()
    arguments.step(arguments)


if __name__ == "__main__":
    main()
