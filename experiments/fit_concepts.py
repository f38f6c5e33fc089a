"""Refit the default concept model, and show how far each number moves when a corpus is left out.

    python experiments/fit_concepts.py CORPORA --write

`quality.py` scores such fits on the documents that they left out.
"""

import argparse
import re
from pathlib import Path
from types import ModuleType

from folders import add_corpora
from problems import print_table
from references import CAPS, cases, examples, fit_from_scratch

from optsum.objectives import coefficients


def write(module: ModuleType, fitted: dict[str, float]) -> None:
    path = Path(module.__file__)
    source = path.read_text(encoding="utf-8")
    source = re.sub(r'"(\w+)": [-\d.]+,', lambda line: f'"{line[1]}": {fitted[line[1]]},', source)
    path.write_text(source, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add_corpora(parser, CAPS)
    parser.add_argument("--write", action="store_true", help="replace the package's numbers")
    arguments = parser.parse_args()

    pairs = examples(cases(arguments.corpora))
    fitted = fit_from_scratch(pairs)
    without = [fit_from_scratch([p for p in pairs if p[0].corpus != name]) for name in CAPS]
    ranges = {name: [each[name] for each in without] for name in fitted}
    print_table(
        ["signal", "shipped", "fitted", "least, one corpus out", "most"],
        (
            [name, coefficients.COEFFICIENTS[name], value, min(ranges[name]), max(ranges[name])]
            for name, value in fitted.items()
        ),
    )
    if arguments.write:
        write(coefficients, fitted)


if __name__ == "__main__":
    main()
