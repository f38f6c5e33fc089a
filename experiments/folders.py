"""The argument that names a folder of data, which docs/data.md describes."""

import argparse
from pathlib import Path

from generated import generated_corpora


def add_folder(parser, name, files, generate=None):
    """Add an argument, which is refused unless the folder holds these files.

    It is required, unless `generate` can make such a folder.
    """

    def checked(text):
        if generate and not text:
            print(f"No {name} folder was given, so the texts are generated.")
            return generate()
        if not (folder := Path(text)).is_dir():
            raise argparse.ArgumentTypeError(f"{text} is not a folder; see docs/data.md")
        if missing := [file for file in files if not (folder / file).is_file()]:
            raise argparse.ArgumentTypeError(f"{text} lacks {', '.join(missing)}; see docs/data.md")
        return folder

    optional = {"nargs": "?", "default": ""} if generate else {}
    parser.add_argument(
        name, type=checked, **optional, help=f"a folder that holds {', '.join(files)}"
    )


def add_corpora(parser, names, *, generated=False):
    """Add the folder of corpora. For timing, `generated` ones may stand in."""
    generate = (lambda: generated_corpora(names)) if generated else None
    add_folder(parser, "corpora", [f"{name}.jsonl" for name in names], generate)
