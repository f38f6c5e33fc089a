"""`bnb` with one second on Billionnet and Soutif's quadratic knapsack instances.

    python experiments/qkp.py FOLDER

The folder holds the instances as NAME.txt, and their best published values in best-known.json.
"""

import argparse
import json

import numpy as np
from folders import add_folder
from problems import print_table

import optsum


def read(path):
    """A name; n; n profits; the upper triangle of pair profits; 0; the capacity; n weights."""
    words = path.read_text(encoding="latin-1").split()
    size = int(words[1])
    pairs, rewards = size * (size - 1) // 2, np.zeros((size, size))
    numbers = np.array(words[2 : 4 + 2 * size + pairs], dtype=float)
    profits, triangle, (_, capacity), weights = np.split(numbers, np.cumsum([size, pairs, 2]))
    rewards[np.triu_indices(size, 1)] = triangle
    return optsum.Problem(weights, capacity, relevance=profits, redundancy=-rewards - rewards.T)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    add_folder(parser, "folder", ["best-known.json"])
    folder = parser.parse_args().folder
    known = json.loads((folder / "best-known.json").read_text())
    if missing := [f"{name}.txt" for name in known if not (folder / f"{name}.txt").is_file()]:
        parser.error(f"{folder} lacks {', '.join(missing)}; see docs/data.md")
    results = [optsum.solve(read(folder / f"{name}.txt"), time_limit=1) for name in known]
    best = np.array(list(known.values()))
    values, bounds, gaps = np.array([(each.value, each.bound, each.gap) for each in results]).T
    figures = {
        "instances": len(results),
        "mean shortfall": f"{(1 - values / best).mean():.4%}",
        "best value reached": (values >= best).sum(),
        "proved": sum(each.status == "optimal" for each in results),
        "widest gap": f"{gaps.max():.2%}",
        "bounds below the best value": (bounds < best).sum(),
        "longest run": f"{max(each.seconds for each in results):.2f} s",
    }
    print_table(list(figures), [figures.values()])
