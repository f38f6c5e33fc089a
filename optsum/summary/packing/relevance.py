"""How relevant each sentence is, from the query's words and from whatever help was asked for."""

from typing import NamedTuple

import numpy as np

from optsum.objectives.answers.model import Estimate, estimate
from optsum.objectives.answers.opinions import Judge, with_opinion
from optsum.objectives.answers.reranking import Shortlist, reranked
from optsum.objectives.features import Features
from optsum.pack_settings import PackSettings
from optsum.summary.packing.given import Given
from optsum.summary.packing.links import log_entries
from optsum.text.analysis import Text
from optsum.text.document import Kind
from optsum.text.rules.lists import lead_ins

_ANNOUNCING = [ord(each) for each in ":：?？؟"]


class Relevance(NamedTuple):
    """For each sentence."""

    logs: np.ndarray
    """The log of its chance, as a share of the best one's."""
    level: np.ndarray
    """From 0 to 1: that share, lowered if the text may not be about the query at all."""
    is_order: bool
    """Whether scores alone speak, so that the best should go in first, whatever its length."""


def relevance(
    features: Features, given: Given, options: PackSettings, loads: np.ndarray
) -> Relevance | None:
    """None if nothing tells the sentences apart. `loads` are their shares of the budget."""
    text, query = features.text, features.query or ""
    found = lexical = estimate(text, query)
    if features.embeddings is not None and (asked := features.embedded[1]) is not None:
        found = with_opinion(text, found, features.embedded[0] @ asked, Judge.EMBEDDINGS)
    if given.scores is not None:
        found = with_opinion(text, found, given.scores, Judge.RERANKER)
    if options.reranker is not None:
        logs = np.where(loads > 1, -np.inf, 0 if found is None else found.logs)
        fitting = int(loads[(-logs).argsort()].cumsum().searchsorted(1))
        sizes = Shortlist.of(int(given.origin[-1]) + 1, fitting)
        if options.shortlist:
            sizes = Shortlist(options.shortlist, options.shortlist)
        before = Estimate(logs, 0 if lexical is None else lexical.on_topic)
        scores = reranked(text, query, options.reranker, before, sizes)
        found = with_opinion(text, found, scores, Judge.RERANKER)
    if found is None:
        return None
    logs = _handed_on(text, found.logs) if text.split and len(text.tokens) else found.logs
    on_topic = found.on_topic**2 if found is lexical else 1
    return Relevance(logs, np.exp(logs) * on_topic, lexical is None)


def _handed_on(text: Text, logs: np.ndarray) -> np.ndarray:
    """The answer follows its announcement: code, a list, a traceback, the reply to a question."""
    is_code, logs = text.kind == Kind.CODE, logs.copy()
    announces = (text.scan.codes[text.spans[1] - 1, None] == _ANNOUNCING).any(axis=1) & ~is_code
    follows = (announces[:-1] | is_code[1:] & ~is_code[:-1]) & (np.diff(text.document) == 0)
    for index in follows.nonzero()[0].tolist():
        before, after = logs[index : index + 2]
        # The rest of a turn or of a cut block goes with its start, ever less surely.
        end = index + 2
        if text.kind[index + 1] in (Kind.TURN, Kind.CODE):
            end = text.block.searchsorted(text.block[index + 1], "right")
        own = logs[index + 1 : end]
        np.maximum(own, before - np.arange(len(own)), out=own)
        if is_code[index + 1]:
            logs[index] = max(before, after - 1)
    listed, leading = lead_ins(text).T
    inherited = logs[leading] - np.log(np.bincount(leading)[leading]) / 2
    logs[listed] = np.maximum(logs[listed], inherited - 2 * (text.kind[listed] == Kind.ROW))
    if (entry := log_entries(text)) is not None:
        best = np.full(len(text), -np.inf)
        np.maximum.at(best, entry, logs)
        logs = np.maximum(logs, best[entry] - np.log(np.bincount(entry)[entry]) / 2)
    return logs
