import pytest

from optsum.errors import InputError
from optsum.text.readers import Reading, read

TEXTS = ["It rose, fast.", "It fell."]


@pytest.mark.parametrize(
    ("name", "source", "field"),
    [
        ("a.csv", 'id,text\n1,"It rose, fast."\n2,It fell.\n', None),
        ("a.csv", "sep=;\nid;Text;\n1;It rose, fast.;\n;;\n2;It fell.;\n", None),
        ("a.csv", 'Export of May\n\nid, My Note\n1, "It rose, fast."\n2, It fell.', "my_note"),
        ("a.csv", "text\nIt rose, fast.\ntext\nIt fell.\n", None),
        ("a.tsv", 'text\tby\nIt rose, fast.\t"A" B\nIt fell.\t"\n', None),
        ("a.jsonl", '{"text": "It rose, fast."}\n\n{"text": null}\n{"text": "It fell."}', None),
        ("a.json", '{"a": {"b": "It rose, fast."}}\n{"a": {"b": "It fell."}}', "a.b"),
        ("a.json", '{"rows": [{"b": "It rose, fast."}, {"b": "It fell."}]}', "rows.b"),
        ("a.jsonl", '{"documents": ["It rose, fast.", "It fell."]}', "documents"),
        ("a.jsonl", '["It rose, fast.",\n"It fell."]', None),
        ("piped", '{"b": "It rose, fast."}\n{"b": "It fell."}', "b"),
        ("piped", 'a,b\n1,"It rose, fast."\n2,It fell.', "b"),
    ],
)
def test_each_record_is_a_document(save, name, source, field):
    assert [each.text for each in read(save(name, source), Reading(field=field))] == TEXTS


def test_a_record_is_named_by_its_first_line(save):
    path = save("a.csv", f'text,id\n"One\ntwo {"long " * 50_000}",1\nThree,2\n')
    assert [each.name for each in read(path)] == [f"{path}:2", f"{path}:4"]


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("a.csv", "id,body\n1,x", r"no column 'text'.*--field.*'id', 'body'"),
        ("a.csv", "text,id\nIt rose, fast.,1", "line 2: it has 3 cells and the header has 2"),
        ("a.csv", 'id,text\n1,"It rose\n2,It fell.', "line 2: a double quote is out of place"),
        ("a.csv", 'id,text\n1,"Good\n2,Poor.\n3,It is 6"\n', "line 2: a double quote opens"),
        ("a.json", '[\n{"text": "a"},\n{"text": b}]', "line 3: not valid JSON"),
        ("a.csv", "text,text\na,b", "2 fields are named 'text'"),
        ("a.csv", "id,text\n", "holds no text"),
        ("a.jsonl", '{"text": "a"}\n{"body": "b"}', "line 2: no field 'text'"),
        ("a.jsonl", '{"text": "a"}\n{"text": "b', "line 2: not valid JSON at column 10"),
        ("a.jsonl", '{"text": 5}', "line 1: 'text' must be a string"),
        pytest.param("a.json", "[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_doubtful_records_are_errors(save, name, source, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read(save(name, source))


@pytest.mark.parametrize(
    ("name", "source", "texts"),
    [
        ("a.tsv", 'id\ttext\n1\t"Good\n2\tPoor.\n3\tIt is 6"\n', ['"Good', "Poor.", 'It is 6"']),
        ("a.tsv", 'id\ttext\n1\t"Run:\n\tmake"\n', ["Run:\n\tmake"]),
        ("a.csv", 'id,text\n1,"Sold:\n2,000 of them"\n', ["Sold:\n2,000 of them"]),
    ],
)
def test_only_stray_quotes_join_no_rows(save, name, source, texts):
    assert [each.text for each in read(save(name, source))] == texts


def test_the_other_fields_describe_a_document(save):
    source = "Title,date,stars,text\nFlood,2024-03-04,5,It rose.\n,03/04/2024,,It fell."
    first, second = read(save("a.csv", source))
    assert (first.title, first.date, first.metadata) == ("Flood", "2024-03-04", {"stars": "5"})
    assert (second.title, second.date, second.metadata["date"]) == (None, None, "03/04/2024")


def test_the_documents_of_a_topic_may_have_fields_of_their_own(save):
    source = '{"id": 7, "references": "R.", "documents": [{"text": "A.", "by": NaN}, "B."]}'
    assert [each.metadata for each in read(save("a.jsonl", source))] == [
        {"id": 7, "by": None},
        {"id": 7},
    ]


@pytest.mark.parametrize("date", ["2024/03/04", "04.03.2024", "4 March 2024", "Mar 4, 2024"])
def test_a_date_with_one_meaning_is_read(save, date):
    assert read(save("a.csv", f'date,text\n"{date}",It rose.'))[0].date == "2024-03-04"
