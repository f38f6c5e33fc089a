"""Running and scoring every system on one topic."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from optsum.errors import InputError
from optsum.settings import Settings
from optsum.studies.corpora.corpus import Topic
from optsum.studies.evaluate.evaluation import TopicRow
from optsum.studies.evaluate.functions import call_system
from optsum.studies.evaluate.yardsticks import lead, oracle
from optsum.studies.scoring.rouge import SCORES, Rouge, bigrams, tokenize
from optsum.studies.topics import summarize_topic, topic_settings
from optsum.summary import Prepared
from optsum.summary.budgets import Ruler, caps_in_force
from optsum.summary.candidates import Candidates
from optsum.text.analysis import analyze
from optsum.text.lengths import count_words

MAIN_SYSTEM = "optsum"
YARDSTICKS = ("lead", "oracle")


class _Output(NamedTuple):
    system: str
    text: str
    budget_use: float = 0.0
    proved: bool | None = None
    error: str | None = None


@dataclass(frozen=True)
class TopicJudge:
    """Turns a topic into its rows. The topic is analyzed once for all the systems."""

    configurations: Mapping[str, Settings]
    functions: Mapping[str, Callable[..., Any]]
    yardsticks: bool
    score: str

    def __call__(self, job: tuple[Topic, Mapping[str, str]]) -> list[TopicRow]:
        topic, outside = job
        prepared = Prepared(topic.documents)
        settings = topic_settings(topic, self.configurations[MAIN_SYSTEM])
        try:
            text = prepared.text(settings)
        except InputError as error:
            raise InputError(f"topic {topic.id!r}: {error}") from None
        rouge = Rouge(topic.references, language=text.language)
        ruler = Ruler(Candidates(text, shared=False), settings.tokenizer)
        outputs = list(self._own(topic, prepared))
        caps = caps_in_force(settings, int(text.words.sum()))
        if settings.cover and outputs[0].text:  # The main system has chosen the length.
            caps["words"] = count_words(outputs[0].text)
        for name, function in self.functions.items():
            offered = {"query": settings.query, "language": text.language, **caps}
            try:
                made = call_system(function, topic.texts, offered)
            except Exception as error:  # One topic's failure must not cost the others their rows.
                outputs.append(_Output(name, "", error=f"{type(error).__name__}: {error}"))
            else:
                outputs.append(_foreign(name, made, ruler, caps))
        outputs += [_foreign(name, summary, ruler, caps) for name, summary in outside.items()]
        if self.yardsticks:
            picks = lead(ruler, caps), oracle(ruler, caps, rouge)
            for name, chosen in zip(YARDSTICKS, picks, strict=True):
                joined = ruler.candidates.join(chosen)
                lengths = {unit: ruler.count(unit, joined, len(chosen)) for unit in caps}
                outputs.append(_Output(name, joined, _use(lengths, caps)))
        return [self._row(topic, rouge, output) for output in outputs]

    def _own(self, topic: Topic, prepared: Prepared) -> Iterator[_Output]:
        for name, settings in self.configurations.items():
            summary = summarize_topic(topic, settings, prepared)
            if isinstance(summary, str):
                yield _Output(name, "", proved=False, error=summary)
            else:
                use = _use(summary.lengths, summary.caps)
                yield _Output(name, summary.text, use, summary.result.status == "optimal")

    def _row(self, topic: Topic, rouge: Rouge, output: _Output) -> TopicRow:
        values = [value for score in rouge.scores(output.text).values() for value in score]
        scores = dict(zip(SCORES, values, strict=True))
        pairs = bigrams(tokenize(output.text, rouge.language))
        return TopicRow(
            system=output.system,
            topic=topic.id,
            score=scores[self.score],
            repeated_bigrams=1 - len(pairs) / pairs.total() if pairs else 0.0,
            budget_use=output.budget_use,
            proved=output.proved,
            error=output.error,
            summary=output.text,
            **scores,
        )


def _foreign(system: str, summary: str, ruler: Ruler, caps: Mapping[str, int]) -> _Output:
    sentences = len(analyze([summary], language=ruler.text.language)) if "sentences" in caps else 0
    lengths = {unit: ruler.count(unit, summary, sentences) for unit in caps}
    return _Output(system, summary, _use(lengths, caps))


def _use(lengths: Mapping[str, int], caps: Mapping[str, int]) -> float:
    return max(lengths[unit] / max(cap, 1) for unit, cap in caps.items())
