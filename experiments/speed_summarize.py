"""optsum against sumy's LexRank: the call in one process, and the whole process.

    python -m venv .venv-sumy && .venv-sumy/bin/pip install sumy numpy
    python experiments/speed_summarize.py --sumy-python .venv-sumy/bin/python

Both sides go from raw text to a summary, with stems and stop words. sumy needs NLTK's punkt_tab
data. Where that is not installed, a Punkt model trained on the corpus takes its place: the same
code, with smaller tables to load. Each call is the best of a few in one process, where optsum
remembers the stems of words that it has met. Peak memory is read from `wait4`, so this needs Linux.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from folders import add_corpora
from needs import needs

import optsum
from optsum.settings import Settings
from optsum.studies.corpora.corpus import read_corpus
from optsum.summary import Prepared

WORDS = 100
SENTENCES = 5  # What sumy is asked for. Its time does not depend on it.
BANDS = [(200, 300), (300, 500), (500, 1100)]
NAMES = ("multinews", "squality", "qmsum")

# Lighter than sumy's own command, which imports every method and an HTML parser.
LEXRANK = f"""
from sumy.nlp.stemmers import Stemmer
from sumy.nlp.tokenizers import Tokenizer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

tokenizer = Tokenizer("english")
summarizer = LexRankSummarizer(Stemmer("english"))
summarizer.stop_words = get_stop_words("english")

def lexrank(text):
    document = PlaintextParser.from_string(text, tokenizer).document
    return " ".join(map(str, summarizer(document, {SENTENCES})))
"""
LEXRANK_PROCESS = LEXRANK + "import sys; print(lexrank(open(sys.argv[1], encoding='utf-8').read()))"
OPTSUM_IMPORTS = "import cyclopts, optsum.cli.commands.summarize, optsum.summary"

# A child's peak starts at its parent's size, so a small process starts the measured one.
LAUNCHER = """
import os, subprocess, sys, time
started = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - started, usage.ru_maxrss / 1024)
sys.exit(status != 0)
"""


def provide_punkt(texts: list[str], folder: Path) -> str:
    with needs("sumy"):
        import nltk
        from nltk.tokenize.punkt import PunktTrainer, save_punkt_params

    try:
        nltk.data.find("tokenizers/punkt_tab/english/")
    except LookupError:
        target = folder / "tokenizers/punkt_tab/english"
        nltk.data.path.append(str(folder))
        os.environ["NLTK_DATA"] = str(folder)
        target.mkdir(mode=0o700, parents=True)
        save_punkt_params(PunktTrainer("\n\n".join(texts)).get_params(), str(target))
        return "a Punkt model trained on the corpus"
    return "NLTK's punkt_tab"


def best_seconds(call: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        call()
        times.append(time.perf_counter() - started)
    return min(times)


class Timing(NamedTuple):
    proved: bool
    ours: float
    theirs: float


def time_topic(documents: list[str], lexrank: Callable[[str], str], repeats: int) -> Timing:
    call = partial(optsum.summarize, documents, words=WORDS)
    proved = call().result.status == "optimal"
    ours = best_seconds(call, 3)
    theirs = best_seconds(partial(lexrank, "\n\n".join(documents)), repeats)
    return Timing(proved, ours, theirs)


def print_row(name: str, timings: list[Timing]) -> None:
    proved, *seconds = zip(*timings, strict=True)
    ours, theirs = (1000 * statistics.geometric_mean(each) for each in seconds)
    worst = min(each.theirs / each.ours for each in timings)
    print(
        f"| {name} | {len(timings)} | {sum(proved)} | {ours:.1f} | {theirs:.0f} "
        f"| {theirs / ours:.0f}x | {worst:.0f}x |"
    )


def compare_calls(topics: list[tuple[int, list[str]]], per_band: int) -> None:
    sumy: dict = {}
    exec(LEXRANK, sumy)
    print("| sentences | topics | proved | optsum ms | LexRank ms | ratio | worst ratio |")
    print("|---|---|---|---|---|---|---|")
    everything = []
    for low, high in BANDS:
        band = [documents for size, documents in topics if low <= size < high]
        band = band[:: max(1, len(band) // per_band)][:per_band]
        if timings := [time_topic(each, sumy["lexrank"], 3 if high <= 500 else 1) for each in band]:
            print_row(f"{low} to {high - 1}", timings)
        everything += timings
    print_row("all", everything)


def run_process(command: list[str], cache: Path) -> tuple[float, float]:
    """Wall seconds and peak megabytes, with bytecode kept as in an ordinary install."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(cache)}
    launch = [sys.executable, "-S", "-c", LAUNCHER, *command]
    done = subprocess.run(launch, env=environment, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    seconds, megabytes = map(float, done.stdout.split())
    return seconds, megabytes


def compare_processes(files: list[Path], sumy_python: str, cache: Path, repeats: int) -> None:
    commands = {
        "optsum summarize": [sys.executable, "-m", "optsum", "summarize", f"--words={WORDS}"],
        "sumy LexRank": [sumy_python, "-c", LEXRANK_PROCESS],
    }
    imports = [[sys.executable, "-c", OPTSUM_IMPORTS], [sumy_python, "-c", LEXRANK]]
    runs: dict[str, list[list[tuple[float, float]]]] = {name: [] for name in commands}
    for command in commands.values():
        run_process([*command, str(files[0])], cache)
    for file in files:
        for name, command in commands.items():
            runs[name].append([run_process([*command, str(file)], cache) for _ in range(repeats)])
    print("| process | seconds | slowest topic | peak MB | above the imports |")
    print("|---|---|---|---|---|")
    for (name, by_file), bare in zip(runs.items(), imports, strict=True):
        seconds = [statistics.median(each[0] for each in file) for file in by_file]
        peak = max(each[1] for file in by_file for each in file)
        print(
            f"| {name} | {statistics.geometric_mean(seconds):.2f} | {max(seconds):.2f} "
            f"| {peak:.0f} | {peak - run_process(bare, cache)[1]:.0f} |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add_corpora(parser, NAMES, generated=True)
    parser.add_argument("--sumy-python", help="the Python of an environment with only sumy, numpy")
    parser.add_argument("--topics", type=int, default=5, help="topics for each row")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each process")
    arguments = parser.parse_args()

    distinct = {
        tuple(topic.texts): None
        for name in NAMES
        for topic in read_corpus(arguments.corpora / f"{name}.jsonl")
    }
    topics = [(len(Prepared(each).text(Settings())), list(each)) for each in distinct]
    near = sorted(topics, key=lambda topic: abs(topic[0] - 300))[: arguments.topics]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        punkt = provide_punkt([text for _, documents in topics[:100] for text in documents], folder)
        print(f"Summaries of {WORDS} words; geometric means. sumy splits with {punkt}.\n")
        compare_calls(topics, arguments.topics)
        if arguments.sumy_python is None:
            print("\nGive --sumy-python to compare whole processes.")
            return
        files = [folder / f"{index}.txt" for index in range(len(near))]
        for file, (_, documents) in zip(files, near, strict=True):
            file.write_text("\n\n".join(documents), encoding="utf-8")
        print(f"\nTopics of {', '.join(str(size) for size, _ in near)} sentences.\n")
        compare_processes(files, arguments.sumy_python, folder / "bytecode", arguments.repeats)


if __name__ == "__main__":
    main()
