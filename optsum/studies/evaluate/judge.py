"""Running and scoring every system on one topic."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from optsum.errors import InputError
from optsum.settings import Settings
from optsum.studies.corpora.corpus import Topic
from optsum.studies.evaluate.evaluation import TopicRow
from optsum.studies.evaluate.yardsticks import lead, oracle
from optsum.studies.scoring.rouge import SCORES, Rouge, bigrams, tokenize
from optsum.studies.topics import rehearse, summarize_topic, topic_settings
from optsum.summary import Prepared
from optsum.summary.budgets import Ruler, caps_in_force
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
class Judge:
    """Turns a topic into its rows. The topic is analyzed once for all the systems."""

    configurations: Mapping[str, Settings]
    yardsticks: bool
    score: str

    def __call__(self, job: tuple[Topic, Mapping[str, str]]) -> list[TopicRow]:
        topic, outside = job
        prepared = Prepared(topic.texts)
        settings = topic_settings(topic, self.configurations[MAIN_SYSTEM])
        try:
            text = prepared.text(settings)
        except InputError as error:
            raise InputError(f"topic {topic.id!r}: {error}") from None
        rouge = Rouge(topic.references, language=text.language)
        ruler = Ruler(text, settings.tokenizer)
        outputs = list(self._own(topic, prepared))
        caps = caps_in_force(settings, int(text.words.sum()))
        if settings.cover and outputs[0].text:  # The main system has chosen the length.
            caps["words"] = count_words(outputs[0].text)
        for name, summary in outside.items():
            whole = Ruler(analyze([summary], language=text.language), settings.tokenizer)
            outputs.append(_Output(name, summary, _use(whole, range(len(whole.text)), caps)))
        if self.yardsticks:
            picks = lead(ruler, caps), oracle(ruler, caps, rouge)
            for name, chosen in zip(YARDSTICKS, picks, strict=True):
                outputs.append(_Output(name, ruler.join(chosen), _use(ruler, chosen, caps)))
        return [self._row(topic, rouge, output) for output in outputs]

    def warm_up(self) -> None:
        """The oracle's kernels are those of the default settings."""
        for settings in [*self.configurations.values(), *[Settings()] * self.yardsticks]:
            rehearse(settings)

    def _own(self, topic: Topic, prepared: Prepared) -> Iterator[_Output]:
        for name, settings in self.configurations.items():
            summary = summarize_topic(topic, settings, prepared)
            if isinstance(summary, str):
                yield _Output(name, "", proved=False, error=summary)
            else:
                chosen = [sentence.index for sentence in summary.sentences]
                use = _use(summary.task.ruler, chosen, summary.caps)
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


def _use(ruler: Ruler, chosen: Sequence[int], caps: Mapping[str, int]) -> float:
    return max(ruler.measure(unit, chosen) / max(cap, 1) for unit, cap in caps.items())
