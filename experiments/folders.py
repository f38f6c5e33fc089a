"""The argument that names a folder of data, which docs/data.md describes."""

import argparse
from pathlib import Path


def add_folder(parser, name, files):
    """Add a required argument, which is refused unless the folder holds these files."""

    def checked(text):
        if not (folder := Path(text)).is_dir():
            raise argparse.ArgumentTypeError(f"{text} is not a folder; see docs/data.md")
        if missing := [file for file in files if not (folder / file).is_file()]:
            raise argparse.ArgumentTypeError(f"{text} lacks {', '.join(missing)}; see docs/data.md")
        return folder

    parser.add_argument(name, type=checked, help=f"a folder that holds {', '.join(files)}")


def add_corpora(parser, names):
    add_folder(parser, "corpora", [f"{name}.jsonl" for name in names])
