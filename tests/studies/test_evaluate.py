import json
from itertools import combinations
from pathlib import Path

import pytest
from rouge_score.rouge_scorer import RougeScorer

import optsum
from optsum.errors import InputError, UsageError
from optsum.studies.corpora.corpus import read_corpus
from optsum.studies.scoring.rouge import rouge
from optsum.studies.scoring.statistics import paired_test

CORPUS = Path(__file__).parents[2] / "instances" / "corpus.jsonl"
SENTENCES = [
    "The council met on Monday.",
    "Members argued for many hours about the cost of the new bridge over the river.",
    "The mayor spoke last.",
    "Work starts in May.",
    "The bridge opens next year.",
]
TOPICS = [
    {"id": "a", "documents": " ".join(SENTENCES), "references": "The bridge opens, work starts."},
    {"id": "b", "documents": "Rain fell all day. Roads closed.", "references": "Rain fell hard."},
]


def row(evaluation, system, topic):
    return next(each for each in evaluation.topics if (each.system, each.topic) == (system, topic))


def test_scores_are_those_of_each_configuration():
    evaluation = optsum.evaluate(CORPUS, words=50, systems={"short": {"words": 25}})
    assert evaluation.column("system") == ["optsum", "short", "lead", "oracle"]
    expected = {50: [], 25: []}
    for topic in read_corpus(CORPUS):
        for words, scores in expected.items():
            summary = optsum.summarize(topic.texts, words=words, query=topic.query)
            scores.append(rouge(summary.text, topic.references)["rouge2"].recall)
    assert evaluation.values("optsum") == expected[50]
    assert evaluation[1].score == pytest.approx(sum(expected[25]) / len(expected[25]))
    assert evaluation[1].p_value == paired_test(expected[25], expected[50]).p_value
    assert evaluation[1].difference < 0 < evaluation[3].difference
    assert evaluation.column("proved") == [1, 1, None, None]
    assert max(evaluation.topics.column("budget_use")) <= 1


def test_an_outside_summary_is_scored_as_rouge_score_does(caplog):
    text = "The bridge opens. The bridge opens next year."
    evaluation = optsum.evaluate(TOPICS, words=4, summaries={"tool": [text, ""]}, score="rouge1_f1")
    scored = row(evaluation, "tool", "a")
    expected = RougeScorer(["rouge1"], use_stemmer=True).score(TOPICS[0]["references"], text)
    assert scored.score == pytest.approx(expected["rouge1"].fmeasure)
    assert (scored.repeated_bigrams, scored.budget_use) == pytest.approx((2 / 7, 2))
    assert row(evaluation, "tool", "b").score == 0
    assert "tool is over the cap on 1 of 2 topics" in caplog.text


def test_lead_passes_over_what_does_not_fit():
    summary = row(optsum.evaluate(TOPICS, words=10), "lead", "a").summary
    assert summary == f"{SENTENCES[0]} {SENTENCES[2]}"


def test_oracle_matches_enumeration():
    picks = (" ".join(pick) for size in (1, 2, 3) for pick in combinations(SENTENCES, size))
    fitting = (text for text in picks if len(text.split()) <= 10)
    best = max(rouge(text, TOPICS[0]["references"])["rouge2"].recall for text in fitting)
    assert row(optsum.evaluate(TOPICS, words=10), "oracle", "a").score == best == 0.75


@pytest.mark.parametrize(
    "caps",
    [
        {"characters": 50},
        {"sentences": 1},
        {"cover": 0.3},
        {"tokens": 8, "tokenizer": lambda text: len(text.split()) ** 2 // 5},
    ],
)
def test_yardsticks_keep_every_kind_of_cap(caps):
    evaluation = optsum.evaluate(TOPICS[:1], **caps)
    assert all(0 < each.budget_use <= 1 for each in evaluation.topics)
    assert len(row(evaluation, "lead", "a").summary) < len(TOPICS[0]["documents"])


def test_outside_summaries_in_any_form(tmp_path):
    texts = {"b": "Rain fell.", "a": "Work starts."}
    (tmp_path / "folder").mkdir()
    for name, text in texts.items():
        (tmp_path / "folder" / f"{name}.txt").write_text(text)
    lines = [json.dumps({"id": name, "summary": [text]}) for name, text in texts.items()]
    (tmp_path / "rows.jsonl").write_text("\n".join(lines))
    (tmp_path / "lines.txt").write_bytes(b"\xef\xbb\xbfWork starts.\r\nRain fell.\r\n\r\n")
    optsum.batch(TOPICS, tmp_path / "batch.jsonl", words=9)
    given = {path.name: path for path in tmp_path.iterdir()} | {"dict": texts}
    evaluation = optsum.evaluate(TOPICS, words=9, summaries=given)
    assert evaluation.values("batch.jsonl") == evaluation.values("optsum")
    for name in given.keys() - {"batch.jsonl"}:
        assert evaluation.values(name) == [0.25, 0.5]


@pytest.mark.parametrize(
    ("topics", "summaries", "cause"),
    [
        (TOPICS, {"a": "Text."}, "no summary for topic 'b'"),
        (TOPICS, ["Text."], "1 summaries without ids for 2 topics"),
        (TOPICS, ["Text.", None], "must be text"),
        (TOPICS[:1] * 2, {"a": "Text."}, "more than one topic has the id 'a'"),
        (["No references here."], ["Text."], "topic '1' has no references"),
    ],
)
def test_what_cannot_be_lined_up_is_refused(topics, summaries, cause):
    with pytest.raises(InputError, match=cause):
        optsum.evaluate(topics, summaries={"tool": summaries})


def test_a_failure_scores_zero_and_is_reported(caplog):
    evaluation = optsum.evaluate(TOPICS, words=2)
    assert evaluation[0].failed == 1
    assert row(evaluation, "optsum", "a").error is not None
    assert row(evaluation, "optsum", "a").rouge1_recall == 0
    assert "1 of 2 topics that it failed on" in caplog.text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"score": "bleu"}, "rouge2_recall"),
        ({"baseline": "lead", "yardsticks": False}, "baseline"),
        ({"systems": {"lead": {}}}, "two systems"),
        ({"systems": ["mcmr"]}, "dict"),
        ({"systems": {"x": {"objective": "best"}}}, "objective"),
    ],
)
def test_wrong_usage(options, cause):
    with pytest.raises(UsageError, match=cause):
        optsum.evaluate(TOPICS, **options)


def test_topics_that_share_a_document_count_once():
    once, copied = (optsum.evaluate(TOPICS * copies, words=9) for copies in (1, 5))
    assert copied.interval("oracle") == pytest.approx(once.interval("oracle"))


def test_a_script_without_spaces():
    topic = {
        "documents": "河水昨夜上涨。学校今天停课。桥梁已经关闭。",
        "references": "学校今天停课",
    }
    assert optsum.evaluate([topic], characters=7).values("oracle", "su4_f1") == [1]


def test_a_function_is_a_system(caplog):
    def opening(texts, words):
        return " ".join(texts[0].split()[:words])

    systems = {"opening": opening, "same": optsum.summarize, "broken": lambda texts: None}
    evaluation = optsum.evaluate(TOPICS, words=5, systems=systems)
    assert row(evaluation, "opening", "a").summary == SENTENCES[0]
    assert evaluation.values("same") == evaluation.values("optsum")
    assert evaluation.values("broken") == [0, 0] and "not NoneType" in caplog.text
