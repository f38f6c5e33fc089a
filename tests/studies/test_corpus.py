import gzip

import numpy as np
import pytest

from optsum.errors import InputError, UsageError
from optsum.studies.corpora.cases import gather_cases
from optsum.studies.corpora.corpus import Topic, document_groups, read_corpus, scan_corpus
from optsum.text.readers import Document, Reading, read

LINES = '{"id": 7, "documents": ["Café."], "references": "Ref."}\n{"documents": "Two."}\n'


def tree(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


@pytest.mark.parametrize(
    ("saved", "encoding"),
    [
        (LINES.encode(), None),
        (LINES.encode("utf-8-sig"), None),
        (LINES.replace("\n", "\r\n").encode("utf-16"), None),
        (LINES.replace("\n", "\r").encode().rstrip(), None),
        (b"".join(line.encode("utf-8-sig") for line in LINES.splitlines(True)) + b"\n \n", None),
        (LINES.encode("cp1252"), "cp1252"),
    ],
)
def test_json_lines_however_saved(tmp_path, saved, encoding):
    (tmp_path / "corpus").write_bytes(saved)
    topics = list(read_corpus(tmp_path / "corpus", Reading(encoding=encoding)))
    assert [(topic.id, topic.texts, topic.references) for topic in topics] == [
        ("7", ["Café."], ["Ref."]),
        ("2", ["Two."], []),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"documents": ["A."]', "not valid JSON"),
        (b'{"body": "A."}', "no field 'text'.*'body'"),
        (b'{"documents": [1]}', "list of strings"),
        (b'{"documents": [" "]}', "no text"),
        (b'{"documents": "A.", "query": 1}', "'query' must be a string"),
        (b'{"documents": "' + "é".encode() * 9 + b'\xe9."}', "bytes that are not text"),
        (b'{"documents": "' + b"long " * 50 + b'"}', "over 100 characters"),
    ],
)
def test_a_bad_line_fails_alone(tmp_path, monkeypatch, line, cause):
    monkeypatch.setattr("optsum.text.readers.json_records.MAX_RECORD_CHARACTERS", 100)
    (tmp_path / "corpus").write_bytes(line + b'\n{"documents": "Good."}')
    bad, good = scan_corpus(tmp_path / "corpus")
    with pytest.raises(InputError, match=f"corpus, line 1: .*{cause}"):
        bad.load()
    assert (good.id, good.load().texts) == ("2", ["Good."])


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("a.csv", 'Stars;Body\n5;"One; two."\n1;\n'),
        ("a.json", '[\n{"body": "One; two."},\n{"body": ""}\n]'),
        ("b.json", '{"Body": "One; two."}\n{"body": null}'),
    ],
)
def test_other_files_of_records(tmp_path, name, saved):
    full, empty = scan_corpus(tree(tmp_path, {name: saved}) / name, Reading(field="body"))
    assert full.load().texts == ["One; two."]
    with pytest.raises(InputError, match="holds no text"):
        empty.load()


def test_a_folder_for_each_topic(tmp_path):
    files = ["t10/documents/a.txt", "t2/documents/a.txt", "t2/documents/b.txt", "README.md"]
    files += ["t2/references/a.txt", "t2/query.txt", "t2/documents/.hidden"]
    first, second = read_corpus(tree(tmp_path, {name: name for name in files}))
    assert (first.id, second.id) == ("t2", "t10")
    assert [each.name for each in first.documents] == first.texts == files[1:3]
    assert (first.references, first.query) == (["t2/references/a.txt"], "t2/query.txt")


def test_documents_and_references_pair_up_by_name(tmp_path):
    files = ["documents/a.txt", "documents/b/1.txt", "documents/b/2.txt"]
    files += ["references/a/1.txt", "references/a/2.txt", "references/b.txt"]
    topics = read_corpus(tree(tmp_path, {name: name for name in files}))
    assert [(topic.id, topic.texts, topic.references) for topic in topics] == [
        ("a", files[:1], files[3:5]),
        ("b", files[1:3], files[5:]),
    ]


def test_a_closed_folder_is_not_passed_over(tmp_path, monkeypatch):
    tree(tmp_path, {"a/documents/1.txt": "One.", "b/documents/1.txt": "Two."})
    monkeypatch.setattr("os.access", lambda path, mode: path.name != "a")
    closed, readable = scan_corpus(tmp_path)
    assert (closed.id, readable.load().texts) == ("a", ["Two."])
    assert closed.documents == [tmp_path / "a"]


def test_topics_in_memory():
    given = ["One.", np.array(["Two."]), {"id": "x", "documents": "Three."}, Topic("y", ["Four."])]
    assert [(topic.id, *topic.texts) for topic in read_corpus(given)] == [
        ("1", "One."),
        ("2", "Two."),
        ("x", "Three."),
        ("y", "Four."),
    ]
    with pytest.raises(UsageError, match="not dict"):
        read_corpus({"documents": "One."})


def test_nothing_to_read(tmp_path):
    tree(tmp_path, {"blank.csv": ""})
    for name, cause in [
        ("blank.csv", "no records"),
        ("absent", "No such file"),
        (".", "named documents"),
    ]:
        with pytest.raises(InputError, match=cause):
            read_corpus(tmp_path / name)


def test_shared_documents_link_topics():
    documents = [["a b"], ["c"], ["d", "a\nb"], ["d", ""], ["e", ""]]
    assert document_groups(read_corpus(documents)) == [0, 1, 0, 0, 2]


FRENCH = "Le café a fermé après un incendie, a déclaré le propriétaire."


@pytest.mark.parametrize(
    "saved",
    [
        f'"{FRENCH}"\n"Two."'.encode(),
        f'{{"text": [null, "{FRENCH}", "Two."]}}'.encode(),
        f'{{\n "text": "{FRENCH}"\n}}\n{{\n "text": "Two."\n}}'.encode(),
        f'[\n{{"text": "{FRENCH}", "n": NaN}},\n"Two."\n]'.encode("utf-16"),
        f'{{"text": "{FRENCH}"}}\n{{"text": "Two."}}'.encode("cp1252"),
        f'{{"text": "{FRENCH}"}}\n{{"text": "Two."}}'.replace("é", "e\\u0301").encode(),
    ],
)
@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_a_corpus_holds_the_documents_that_summarize_reads(tmp_path, name, saved):
    (path := tmp_path / name).write_bytes(saved)
    documents = [each for topic in read_corpus(path) for each in topic.documents if each.text]
    assert documents == read(path)
    assert [each.text for each in documents] == [FRENCH, "Two."]


def test_paths_and_documents_are_topics_too(tmp_path):
    path, document = (
        tree(tmp_path, {"a.md": "# Flood\n\nIt rose."}) / "a.md",
        Document("B.", name="b"),
    )
    topics = list(read_corpus([path, document, {"documents": [path, document, "C."]}]))
    assert [topic.id for topic in topics] == [str(path), "b", "3"]
    assert topics[2].documents == [*read(path), document, Document("C.")]
    assert [topic.texts for topic in read_corpus(path)] == [topics[0].texts]


def test_a_compressed_corpus_is_a_corpus(tmp_path):
    (path := tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(LINES.encode()))
    assert [topic.texts for topic in read_corpus(path)] == [["Café."], ["Two."]]
    assert [case.name for case in gather_cases(path)] == ["7", "2"]
