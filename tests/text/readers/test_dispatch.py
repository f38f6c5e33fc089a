import bz2
import datetime
import gzip
import lzma

import pytest

import optsum
from optsum.text.readers import limits, read


@pytest.mark.parametrize(("suffix", "packer"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_a_compressed_file_is_read_as_what_it_holds(blocks, suffix, packer):
    assert blocks(f"a.md.{suffix}", packer.compress(b"# Flood")) == ["HEADING Flood"]


def test_unpacking_stops_at_the_limit(save, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 5000)
    with pytest.raises(optsum.InputError, match="5,000 bytes, unpacked"):
        read(save("a.gz", gzip.compress(b"a" * 10**6)))


@pytest.mark.parametrize(
    "content",
    [
        "<p>It rose.",
        "<?xml version='1.0'?><article><p>It rose.</p></article>",
        "% A paper\n\\documentclass{article}\\begin{document}It rose.\\end{document}",
        "WEBVTT\n\n00:01.000 --> 00:02.000\nIt rose.",
        "From: a@example.org\nMIME-Version: 1.0\n\nIt rose.",
        '{"cells": [{"cell_type": "markdown", "source": "It rose."}]}',
    ],
    ids=range(6),
)
def test_a_file_with_no_suffix_is_known_by_its_opening(save, content):
    assert read(save("piped", content))[0].text == "It rose."


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xml", "<project><name>a</name></project>", "XML of the kind <project> is not read"),
        ("a.xml", "<article><p>It rose.", "damaged XML"),
        ("a.adoc", "= Flood", "AsciiDoc files are not read"),
        ("a", "%!PS-Adobe-3.0", "PostScript files are not read"),
        ("a.gz", gzip.compress(b"It rose.")[:-9], "damaged compressed file"),
        ("a.epub", "It rose.", "not an EPUB book"),
        ("a.srt", "It rose.", "no subtitles"),
        ("a.eml", "It rose.", "no headers"),
    ],
    ids=range(8),
)
def test_what_cannot_be_read_is_refused_by_name(save, name, content, cause):
    with pytest.raises(optsum.InputError, match=cause):
        read(save(name, content))


@pytest.mark.parametrize(
    ("name", "is_dated"),
    [
        ("minutes-2024-03-31.txt", True),
        ("20240331_notes.md", True),
        ("31 March 2024.txt", True),
        ("03-04-2024.txt", False),
        ("2024-03-31 to 2024-04-07.txt", False),
        ("order-120240331.txt", False),
        ("20241331.txt", False),
    ],
)
def test_a_date_in_a_name_counts_if_it_has_one_reading(save, name, is_dated):
    assert read(save(name, "Text."))[0].date == (datetime.date(2024, 3, 31) if is_dated else None)


def test_read_takes_a_file_a_folder_or_several(save, tmp_path):
    first, second = save("in/a.txt", "A."), save("b.txt", "B.")
    assert [each.text for each in read([second, tmp_path / "in"])] == ["B.", "A."]
    assert read(str(first)) == read(tmp_path / "in")
    assert read([]) == []
