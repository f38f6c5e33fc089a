"""Training, its report, and the model file."""

import json
import subprocess
import sys

import numpy as np
import pytest

import optsum
from optsum import InputError, UsageError
from optsum.cli import main
from optsum.objectives.models import ConceptModel, load_model, save_model
from optsum.objectives.recipes.registry import OBJECTIVES
from optsum.objectives.sentence_models import SentenceModel
from optsum.studies.train.learners import LEARNERS, Learner

SETTINGS = {"words": 12, "language": "en"}


def topic(seed, kept=-1):
    """Eight sentences of made-up words. The reference is the last: no default expects that."""
    random = np.random.default_rng(seed)
    words = ["".join(random.choice(list("bdfgklmnprt"), 5)) + "a" for _ in range(80)]
    sentences = [f"The {' '.join(words[at : at + 10])}." for at in range(0, 80, 10)]
    return {"id": str(seed), "documents": [" ".join(sentences)], "references": [sentences[kept]]}


CORPUS = [topic(seed) for seed in range(12)]
UNSEEN = topic(99)


def train(corpus=CORPUS, **options):
    return optsum.train(corpus, **{"workers": 1, "folds": 2, **SETTINGS, **options})


def summary(**settings):
    return optsum.summarize(UNSEEN["documents"], **SETTINGS, **settings).text


@pytest.mark.parametrize("learner", LEARNERS)
def test_each_learner_finds_a_planted_rule_and_its_file_keeps_it(learner, tmp_path):
    training = train(learner=learner)
    assert [(row.system, row.score) for row in training] == [("default", 0), ("trained", 1)]
    assert training.helped and training.verdict.startswith("Training helped")
    training.save(path := tmp_path / "model.json")
    assert json.dumps(vars(load_model(path))) == json.dumps(vars(training.model))
    assert summary(model=path) == summary(model=training.model) == UNSEEN["references"][0]


def test_concepts_learn_the_words_that_references_keep_and_no_single_topics_words(tmp_path):
    def marked(seed):
        """Two stock phrases in random places, and a reference that keeps one of them."""
        sentences = topic(seed)["documents"][0].split("The ")[1:]
        kept, other = np.random.default_rng(seed).permutation(8)[:2]
        sentences[kept], sentences[other] = (
            f"{phrase} {sentences[at].split(maxsplit=2)[2]}"
            for phrase, at in (("jury found", kept), ("fans hoped", other))
        )
        document = "".join(f"The {sentence}" for sentence in sentences)
        return {"documents": [document], "references": ["The jury found so."]}

    corpus = [marked(seed) for seed in range(20)]
    model = train(corpus).model
    assert model.bigrams["juri found"] > 0 > model.bigrams["fan hope"]
    for stem in model.stems.keys() - {"juri"}:
        assert sum(stem in each["documents"][0].lower() for each in corpus) > 1
    save_model(model, path := tmp_path / "model.json")
    for seed in range(20, 25):
        found = optsum.summarize(marked(seed)["documents"], model=path, **SETTINGS)
        assert "jury found" in found.text


def test_it_says_when_training_did_not_help_or_may_not_have():
    level = train([topic(seed, kept=0) for seed in range(6)])
    assert not level.helped and "did not help" in level.verdict
    few = train(CORPUS[:4], learner="regression")
    assert few.test.difference > 0 and not few.helped and "could be chance" in few.verdict


def test_no_model_is_tested_on_a_document_that_it_saw(monkeypatch):
    tested = []

    class Witness(SentenceModel):
        def scores(self, features):
            tested.append(features.text.documents[0] in self.seen)
            return features.position

    def fit(documents):
        model = Witness(0, {})
        object.__setattr__(model, "seen", documents)
        return model

    witness = Learner(lambda features, _: features.text.documents[0], fit)
    monkeypatch.setitem(LEARNERS, "witness", witness)
    twice = [{**each, "id": each["id"] + copy} for each in CORPUS[:5] for copy in "ab"]
    assert len(train(twice, learner="witness", folds=3).model.seen) == 10
    assert tested == [False] * 10


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_a_model_has_an_effect_or_is_refused(objective):
    late = SentenceModel(0, {}, [{"if": "depth", "at_most": 0.8, "then": 0, "else": 1}])
    assert summary(model=late, objective=objective) == UNSEEN["references"][0]
    if objective != "coverage":
        with pytest.raises(UsageError, match="concepts"):
            summary(model=ConceptModel({}), objective=objective)


def test_a_model_trained_without_queries_leaves_the_query_its_say():
    asked = UNSEEN["documents"][0].split()[25]
    assert asked in summary(model=SentenceModel(1, {}), objective="pairwise", query=asked)


def test_using_a_model_imports_no_scikit_learn(tmp_path):
    save_model(SentenceModel(0, {"depth": 1}), path := tmp_path / "model.json")
    code = (
        "import optsum, sys; settings = optsum.Settings(model=sys.argv[1]);"
        "optsum.Prepared('Dogs bark. Cats purr.').terms(settings);"
        "sys.exit('sklearn' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code, path]).returncode == 0


GOOD = {
    "format": "optsum-model",
    "version": 1,
    "kind": "sentences",
    "intercept": 0,
    "coefficients": {},
}

CHAIN = GOOD | {"kind": "chain", "start": [1, 1], "transitions": [[1, 1], [1, 1]]}
HEAD = {"format": "optsum-model", "version": 1, "inputs": ["depth"]}
NETWORK = HEAD | {"kind": "network", "hidden": [[1], [0]], "output": [1, 0]}
GAUSSIAN = {"weights": [1], "means": [[0]], "variances": [[1]]}
MIXTURES = HEAD | {"kind": "mixtures", "kept": GAUSSIAN, "others": GAUSSIAN}


def deep(levels):
    return {"if": "depth", "at_most": 0, "then": 0, "else": deep(levels - 1)} if levels else 0


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "not a model file"),
        ("[" * 10_000, "not a model file"),
        ([1], "not a model file"),
        (GOOD | {"version": 2}, "version 2 is unknown"),
        (GOOD | {"kind": []}, "kind must be"),
        (GOOD | {"kind": "concepts"}, "not those of a concepts model"),
        (GOOD | {"intercept": float("nan")}, "intercept must be a number"),
        (GOOD | {"coefficients": {"depth": "1"}}, "depth must be a number"),
        (GOOD | {"coefficients": {"colour": 1}}, "no input named 'colour'"),
        (GOOD | {"coefficients": [1]}, "a number for each name"),
        (GOOD | {"trees": 3}, "trees must be a list"),
        (GOOD | {"trees": [{"if": "depth"}]}, "a branch holds"),
        (GOOD | {"trees": [deep(40)]}, "32 deep"),
        (CHAIN | {"transitions": [[1, 1], [1]]}, "transitions must be 2 by 2 numbers"),
        (CHAIN | {"transitions": [[1, 1], [0, -1]]}, "at least 0"),
        (CHAIN | {"start": [1, "1"]}, "each of start must be a number"),
        (NETWORK | {"inputs": ["colour"]}, "no input named 'colour'"),
        (NETWORK | {"output": [1]}, "output must be 2 numbers"),
        (MIXTURES | {"kept": {}}, "a mixture holds"),
        (MIXTURES | {"kept": GAUSSIAN | {"variances": [[0]]}}, "variances at least"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_faulty_model_file_is_named(content, cause, tmp_path):
    path = tmp_path / "model.json"
    path.write_text(content if isinstance(content, str) else json.dumps(content))
    with pytest.raises(InputError, match=f"model.json: .*{cause}"):
        summary(model=path)


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"learner": "forest"}, UsageError, "learner must be one of"),
        ({"folds": 1}, UsageError, "folds must be"),
        ({"model": "old.json"}, UsageError, "takes none"),
        ({"objective": "pairwise"}, UsageError, "concepts"),
        ({"learner": "svm", "relevance": "luhn"}, UsageError, "gives the relevance"),
        ({"words": 3}, InputError, "no topic has a summary"),
        ({"corpus": CORPUS[:1]}, InputError, "two topics or more"),
        ({"corpus": [*CORPUS, {"documents": ["Dogs bark."]}]}, InputError, "no references"),
        ({"corpus": [each | {"references": ["No."]} for each in CORPUS]}, InputError, "too few"),
        ({"corpus": CORPUS[:2], "learner": "gmm"}, InputError, "needs two sentences"),
    ],
)
def test_faulty_training_is_named(options, error, cause):
    with pytest.raises(error, match=cause):
        train(**options)


def test_the_commands(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "corpus.jsonl").write_text(lines := "\n".join(map(json.dumps, CORPUS)))
    (tmp_path / "new.txt").write_text(UNSEEN["documents"][0])
    options = ["--words", "12", "--language", "en"]
    command = ["train", "corpus.jsonl", "--workers", "1", "--folds", "2", *options]
    assert main([*command, "-o", "model.json", "--export", "test.csv"]) == 0
    assert "Training helped" in capsys.readouterr().out
    assert (tmp_path / "test.csv").read_text().splitlines()[2].startswith("trained,1.0")
    assert main(["summarize", "new.txt", "--model", "model.json", *options]) == 0
    assert capsys.readouterr().out.strip() == UNSEEN["references"][0]
    assert main(["summarize", "new.txt", "--model", "absent.json"]) == 1
    assert main([*command, "-o", "corpus.jsonl"]) == 2
    assert main([*command, "-o", "absent/model.json"]) == 1
    assert (tmp_path / "corpus.jsonl").read_text() == lines


def test_documents_may_be_strings_paths_or_documents(tmp_path):
    def given_as(convert):
        corpus = [
            each | {"documents": [convert(each["id"], *each["documents"])]} for each in CORPUS
        ]
        return train(corpus, learner="regression").model.coefficients

    def saved(name, text):
        (path := tmp_path / f"{name}.txt").write_text(text)
        return path

    expected = given_as(lambda _, text: text)
    assert given_as(saved) == given_as(lambda _, text: optsum.Document(text)) == expected
