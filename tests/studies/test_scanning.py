import json
import tracemalloc

import pytest

from optsum.errors import InputError
from optsum.studies.corpora.corpus import read_corpus, scan_corpus

TEXT = "The café closed, after a fire. " * 60


@pytest.mark.parametrize("name", ["a.csv", "a.json", "a.jsonl"])
def test_memory_does_not_grow_with_the_file(tmp_path, name):
    path, count = tmp_path / name, 5000
    listed = json.dumps([{"text": TEXT, "stars": float("nan")}] * count)
    path.write_text(listed if "json" in name else "id,text\n" + f'1,"{TEXT}"\n' * count, "utf-8")
    tracemalloc.start()
    try:
        assert sum(topic.texts == [TEXT] for topic in read_corpus(path)) == count
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 3
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_csv_keeps_its_ids_and_references_and_a_bad_row_fails_alone(tmp_path, encoding):
    filler = "x,Plain words only.,\n" * 20_000  # The first accent is far into the file.
    text = "Le café a fermé après un incendie, a déclaré le propriétaire."
    path = tmp_path / "a.csv"
    path.write_text(f'ID,text,references\n{filler}a,b,c,d\nr2,"{text}",Fire.\n', encoding)
    *_, bad, good = scan_corpus(path)
    assert (good.id, good.load().texts, good.load().references) == ("r2", [text], ["Fire."])
    with pytest.raises(InputError, match="line 20002: it has 4 cells"):
        bad.load()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", '["One.", "Tw', "Unterminated string"),
        ("a.json", '["One." "Two."]', "expecting a comma"),
        ("a.json", '["One."]\n["Two."]', "more after the list"),
        ("a.json", "[ ]", "no records"),
    ],
)
def test_a_file_that_is_no_collection_is_one_error(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        list(read_corpus(tmp_path / name))
