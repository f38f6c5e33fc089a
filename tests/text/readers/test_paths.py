import io
import os
import random
from contextlib import suppress

import docx
import pytest

from optsum.errors import InputError
from optsum.text.readers import limits, read, read_paths

OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "it is empty"),
        ("a.txt", b" \r\n", "it holds no text"),
        ("a.md", b"<!-- A comment. -->", "it holds no text"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "binary"),
        ("a.txt", "Café “au lait” ".encode() + b"\x92", "not valid utf-8 at byte 20"),
        ("a.pdf", b"Not found", "not a PDF"),
        ("a.docx", b"PK\x03\x04 cut short", "not a Word document"),
        ("a.docx", OLE + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        ("a.doc", OLE, "save it as .docx"),
        ("a.rtf", rb"{\rtf1 Text}", "save it as .docx"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_is_named_with_the_cause(save, name, content, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read(save(name, content))


def test_a_folder_is_read_in_natural_order_without_hidden_files(save, tmp_path):
    for name in ("part10", "Part2", "in/part1", ".hidden", ".git/head", "~$a.docx", "Thumbs.db"):
        save(name, name)
    (tmp_path / "in/loop").symlink_to(tmp_path)
    documents = read_paths([tmp_path, tmp_path / "Part2"])
    assert [each.text for each in documents] == ["Part2", "part10", "in/part1"]


def test_bad_files_in_a_folder_are_logged_and_named_ones_raise(save, tmp_path, caplog):
    empty, _ = save("a.txt", ""), save("d.txt", "Text.")
    os.mkfifo(tmp_path / "b")
    (tmp_path / "c").symlink_to("nowhere")
    assert [each.text for each in read_paths([tmp_path])] == ["Text."]
    causes = [message.rpartition(": ")[2] for message in caplog.messages]
    assert causes == ["it is empty", "not a regular file", "No such file or directory"]
    with pytest.raises(InputError, match="empty"):
        read_paths([tmp_path / "d.txt", empty])


def test_an_empty_folder_is_an_error(tmp_path):
    with pytest.raises(InputError, match="holds no files"):
        read_paths([tmp_path])


def test_size_limits(save, monkeypatch):
    huge = save("huge.txt", "")
    os.truncate(huge, limits.FILE_BYTES + 1)
    with pytest.raises(InputError, match=r"huge\.txt: too large: the limit is 256,000,000 bytes"):
        read(huge)
    monkeypatch.setattr(limits, "TEXT_CHARACTERS", 9)
    with pytest.raises(InputError, match="9 characters of text in all"):
        read_paths([save("a", "12345"), save("b", "12345")])


@pytest.mark.parametrize("suffix", ["pdf", "docx", "html", "md", "csv", "jsonl"])
def test_a_damaged_file_is_read_or_refused(save, pdf_bytes, typeset, suffix):
    word = io.BytesIO()
    docx.Document().save(word)
    whole = {
        "pdf": pdf_bytes(typeset(["The river rose in the well-known night. " * 30])),
        "docx": word.getvalue(),
        "html": b"<html><body><div id=a><h1>Up</h1><p>It <b>rose</b>.</p><pre>x</pre></div>",
        "md": b"---\na: b\n---\n# Up\nIt *rose* <b>[a](b)</b>.\n\n```\nx\n```",
        "csv": b'id,text\n1,"It rose, fast."\n2,It fell.\n',
        "jsonl": b'{"text": "It rose."}\n{"text": ["It fell."]}\n',
    }[suffix]
    rng = random.Random(0)
    for _ in range(60):
        data = bytearray(whole)
        for _ in range(3):
            data[rng.randrange(len(data))] = rng.choice(b'\0\x1b\n"<,09 \xff')
        with suppress(InputError):
            for document in read(save(f"a.{suffix}", bytes(data))):
                assert document.text.strip() and "\x1b" not in document.text
