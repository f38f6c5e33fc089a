"""How each text reader's time and memory grow when its file grows tenfold (Linux and macOS).

The files are made of one repeated section. Each is read in a process of its own.
"""

import json
import multiprocessing
import resource
import tempfile
import time
import zipfile
from pathlib import Path

from optsum.text.readers import read

SECTIONS = 500
TEXT = 3 * "The river rose four metres in the night and flooded the lower part of the town. "
CELL = json.dumps({"cell_type": "markdown", "source": TEXT})
# What stands before the sections, a section, and what stands after them.
FILES = {
    "html": ("<h1>Flood</h1>", f"<div class=a><h2>Up</h2><p>{TEXT}10<sup>6</sup></div>", ""),
    "md": ("", f"## Up\n\n{TEXT}$x^2$\n\n- One\n- Two\n\n", ""),
    "ipynb": ('{"cells": [', f"{CELL},", f"{CELL}]}}"),
    "rst": ("", f"Up\n==\n\n{TEXT}:func:`x`\n\n- One\n- Two\n\n", ""),
    "tex": ("", f"\\section{{Up}}\n{TEXT}$x^2$~\\cite{{a}}\n\n", ""),
    "xml": ("<article>", f"<sec><title>Up</title><p>{TEXT}</p></sec>", "</article>"),
    "epub": ("", f"<h2>Up</h2><p>{TEXT}</p>", ""),
    "srt": ("", f"1\n00:00:01,000 --> 00:00:02,000\n{TEXT}\n\n", ""),
    "mbox": ("", f"From a Mon 09:00\nSubject: Up\n\n{TEXT}\n\n> Why?\n\n", ""),
    "log": ("", 10 * f"{TEXT[:80]}\n", ""),
}


def write(path: Path, sections: int) -> Path:
    before, section, after = FILES[path.suffix[1:]]
    text = before + sections * section + after
    if path.suffix != ".epub":
        path.write_text(text)
        return path
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("META-INF/container.xml", "<a><rootfile full-path='a.opf'/></a>")
        book.writestr("a.opf", "<a><item id='a' href='a.html'/><itemref idref='a'/></a>")
        book.writestr("a.html", text)
    return path


def cost(small: Path, large: Path) -> tuple[float, int]:
    """CPU seconds, and the rise of peak memory, once the imports are paid for."""
    read(small)
    peak, started = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
    read(large)
    seconds = time.process_time() - started
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - peak


def main() -> None:
    print("| format | larger file, MB | seconds | growth of time | growth of memory |")
    print("|---|---|---|---|---|")
    with (
        tempfile.TemporaryDirectory() as folder,
        multiprocessing.Pool(1, maxtasksperchild=1) as pool,
    ):
        for suffix in FILES:
            sizes = (1, SECTIONS, 10 * SECTIONS)
            tiny, usual, large = (write(Path(folder, f"{n}.{suffix}"), n) for n in sizes)
            (time_1, memory_1), (time_10, memory_10) = (
                pool.apply(cost, (tiny, path)) for path in (usual, large)
            )
            print(
                f"| {suffix} | {large.stat().st_size / 1e6:.1f} | {time_10:.2f} "
                f"| {time_10 / time_1:.0f} | {memory_10 / max(memory_1, 1):.0f} |"
            )


if __name__ == "__main__":
    main()
