"""A cross-encoder as the judge of entailment."""

from types import SimpleNamespace

import numpy as np
import pytest

from optsum import InputError
from optsum.objectives import entailment


def judge(monkeypatch, labels):
    model = SimpleNamespace(labels=labels, logits=lambda pairs: np.log([[1, 2, 5]] * len(pairs)))
    monkeypatch.setattr(entailment, "load_cross_encoder", lambda source: model)
    return entailment.load_judge("folder")


def test_the_label_is_found_by_its_name(monkeypatch):
    for labels, chance in (
        (["contradiction", "entailment", "neutral"], 2 / 8),
        (["CONTRADICTION", "NEUTRAL", "ENTAILMENT"], 5 / 8),
    ):
        assert judge(monkeypatch, labels)([("A dog ran.", "It ran.")]) == pytest.approx([chance])


def test_a_reranker_is_refused(monkeypatch):
    with pytest.raises(InputError, match=r"not an entailment model.*LABEL_0"):
        judge(monkeypatch, ["LABEL_0"])
