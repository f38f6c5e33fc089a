"""Corpora that need no download: the sample texts, with most long words replaced by made-up ones.

They have the length, grammar and word frequencies of prose, so they time the code fairly. They
mean nothing, and their proofs may be easier or harder than those of real text.
"""

import atexit
import json
import random
import re
import shutil
import tempfile
from pathlib import Path

SAMPLES = Path(__file__).resolve().parents[1] / "instances"
DOCUMENTS = (2, 4, 8, 12, 14, 16, 20, 24, 28, 36, 44, 56)  # Of each corpus's topics.
KEPT, SHARED = 0.25, 0.35  # The shares of long words that stay, and that are a topic's own.
SYLLABLES = [first + second for first in "bdfgklmnprstvz" for second in "aeiou"]


def generated_corpora(names):
    """Write a corpus of each name to a folder that lasts until this process ends."""
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    samples = [path.read_text(encoding="utf-8") for path in sorted(SAMPLES.glob("*/*.txt"))]
    for name in names:
        rng = random.Random(name)
        with (folder / f"{name}.jsonl").open("w", encoding="utf-8") as file:
            for number, count in enumerate(DOCUMENTS):
                topic = rng.randrange(10**5)
                texts = [_respelled(rng.choice(samples), topic, rng) for _ in range(count)]
                record = {"id": str(number), "documents": texts, "references": [texts[0][:600]]}
                print(json.dumps(record), file=file)
    return folder


def _respelled(text, topic, rng):
    spellings = {}

    def spell(match):
        if (word := match[0].lower()) not in spellings:
            draw, rank = rng.random(), int(20_000 ** rng.random())  # Zipf's law.
            own = rank % 300 + topic if draw < KEPT + SHARED else rank
            made_up = "".join(SYLLABLES[own // 70**place % 70] for place in range(3)) + "n"
            spellings[word] = word if draw < KEPT else made_up
        return spellings[word].capitalize() if match[0][0].isupper() else spellings[word]

    return re.sub(r"[A-Za-z]{6,}", spell, text)
