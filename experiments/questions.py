"""Questions with known answers: reading them, and telling whether a context keeps the answer."""

import argparse
import atexit
import json
import pickle
import re
import sys
import zlib
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from optsum.objectives.embeddings import load_encoder
from optsum.objectives.networks.cross_encoder import load_cross_encoder

WORDS = {
    "hotpotqa": 100,
    "musique": 150,
    "nq20": 60,
    "covidqa": 100,
    "xquad_en": 50,
    "xquad_de": 50,
}
RERANKER, EMBEDDINGS = "cross-encoder/ms-marco-MiniLM-L6-v2", "Xenova/all-MiniLM-L6-v2"
FOLDS = 4


@dataclass(eq=False)
class Question:
    """One line of a set's file."""

    set: str
    record: dict
    fold: int
    sampled: bool
    """Whether the neural models see it. Of the two largest sets they see every second question."""

    @property
    def query(self):
        return self.record["query"]

    @property
    def family(self):
        """XQuAD's languages are parallel, so they are left out together."""
        return self.set.partition("_")[0]

    @property
    def documents(self):
        texts, titles = self.record["documents"], self.record.get("titles")
        return [f"{a}\n\n{b}" for a, b in zip(titles, texts, strict=True)] if titles else texts

    def is_kept(self, context):
        context, record = plain(context), self.record
        if self.set == "hotpotqa":
            held, needed = _pairs(context), (_pairs(plain(each)) for each in record["evidence"])
            return all(len(pairs & held) >= 0.8 * len(pairs) for pairs in needed)
        if self.set == "musique":
            return all(plain(answer) in context for answer in record["hop_answers"])
        return any(plain(answer) in context for answer in record["answers"])


def plain(text):
    """Lower-cased runs of letters and digits, with a space at each end."""
    return " " + " ".join(re.findall(r"[^\W_]+", text.lower())) + " "


def _pairs(text):
    return set(pairwise(text.split()))


def parser(description):
    """The arguments that the scripts share."""
    made = argparse.ArgumentParser(description=description)
    made.add_argument("folder", type=Path, help=f"holds {', '.join(WORDS)} as .jsonl files")
    cached = "also use the two models, and keep what they compute here (20 minutes at first)"
    made.add_argument("--neural", type=Path, metavar="CACHE", help=cached)
    return made


def read_questions(folder):
    """Questions on one document, or that translate each other, fall in one fold."""
    questions, folds = [], {}
    for name in WORDS:
        if not (path := folder / f"{name}.jsonl").is_file():
            sys.exit(f"{path} is missing: docs/context.md says what the folder must hold")
        for number, line in enumerate(path.read_text("utf-8").rstrip().split("\n")):
            record = json.loads(line)
            gold = 0 if "xquad" in name else record.get("gold_documents", [0])[0]
            fold = zlib.crc32(record["documents"][gold].encode()) % FOLDS
            if "xquad" in name:
                fold = folds.setdefault(record["id"], fold)
            sampled = name not in ("nq20", "covidqa") or number % 2 == 0
            questions.append(Question(name, record, fold, sampled))
    return questions


@cache
def _stored(path):
    known = pickle.loads(path.read_bytes()) if path.exists() else {}
    path.parent.mkdir(parents=True, exist_ok=True)
    atexit.register(lambda: path.write_bytes(pickle.dumps(known)))
    return known


def cached_models(folder):
    """The reranker and the embedding model as functions that compute nothing twice."""

    def rerank(query, texts):
        known = _stored(folder / "scores.pickle")
        if new := [text for text in texts if (query, text) not in known]:
            scores = load_cross_encoder(RERANKER)(query, new)
            known.update(zip([(query, text) for text in new], scores.tolist(), strict=True))
        return np.array([known[query, text] for text in texts])

    def embed(texts):
        known = _stored(folder / "vectors.pickle")
        if new := [text for text in texts if text not in known]:
            known.update(zip(new, load_encoder(EMBEDDINGS).encode(new).astype("f2"), strict=True))
        return np.array([known[text] for text in texts], dtype=float)

    return rerank, embed
