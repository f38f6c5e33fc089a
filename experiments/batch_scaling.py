"""Time `optsum batch` on one core and on several, start-up included.

The articles are those of cnndm.jsonl, repeated. Nothing is cached from one record to the next.
"""

import argparse
import filecmp
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from folders import add_corpora


def run(corpus: Path, output: Path, cores: list[int]) -> tuple[float, float]:
    """Seconds, and the peak megabytes of the largest process, with default workers (Linux)."""
    command = [
        sys.executable,
        "-m",
        "optsum",
        "batch",
        str(corpus),
        "--words=60",
        f"--output={output}",
    ]
    started = time.perf_counter()
    process = subprocess.Popen(
        command, stderr=subprocess.DEVNULL, preexec_fn=lambda: os.sched_setaffinity(0, cores)
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(command)}")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_corpora(parser, ["cnndm"], generated=True)
    parser.add_argument("--articles", type=int, nargs="+", default=[100, 2000, 10_000])
    parser.add_argument("--cores", type=int, default=2)
    arguments = parser.parse_args()
    cores = sorted(os.sched_getaffinity(0))[: arguments.cores]
    lines = (arguments.corpora / "cnndm.jsonl").read_bytes().splitlines()

    print(f"| articles | 1 core (s) | {len(cores)} cores (s) | speed-up | peak MB | same output |")
    print("|---:|---:|---:|---:|---:|---|")
    with tempfile.TemporaryDirectory() as folder:
        run(arguments.corpora / "cnndm.jsonl", Path(folder, "warm"), cores[:1])
        for articles in arguments.articles:
            corpus, one, many = (Path(folder, f"{name}{articles}") for name in ("in", "1-", "n-"))
            with corpus.open("wb") as file:
                file.writelines(line + b"\n" for line in islice(cycle(lines), articles))
            alone, _ = run(corpus, one, cores[:1])
            shared, peak = run(corpus, many, cores)
            same = "yes" if filecmp.cmp(one, many, shallow=False) else "NO"
            print(
                f"| {articles:,} | {alone:.1f} | {shared:.1f} | {alone / shared:.2f} "
                f"| {peak:.0f} | {same} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
