"""The tables and figures of each study, in the order of its page."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from optsum.errors import UsageError
from optsum.reports import plots
from optsum.studies.table import Table


class Exhibit(NamedTuple):
    """A table or a figure. `name` is that of its files."""

    name: str
    title: str
    caption: str = ""
    table: Table | None = None
    draw: Callable[..., Any] | None = None
    folded: bool = False


def contents(result: Any) -> tuple[str, list[Exhibit]]:
    """A study's heading, and those of its exhibits that have something to show."""
    kind = type(result).__name__
    if not isinstance(result, Table) or kind not in _STUDIES:
        raise UsageError(f"only a summary and the studies have a report, not {kind}")
    heading, exhibits = _STUDIES[kind]
    return heading, [each for each in exhibits(result) if each.draw or each.table]


def _comparison(result: Any) -> Iterator[Exhibit]:
    def figure(name: str, title: str, caption: str, plot: Callable[..., Any]) -> Exhibit:
        return Exhibit(name, title, caption, draw=partial(plot, result))

    yield Exhibit(
        "solvers",
        "Selectors",
        "The gap is to the proved optimum, or else to the tightest bound; spread is its standard "
        "deviation over seeds. A run has solved a problem if it reached the optimum, and proved it "
        "if it also showed that nothing is better. Seconds are medians. Overlap is with the best "
        "selection known.",
        result,
    )
    text = "The mean gap as the runs go on. A band spans the best and the worst seed."
    yield figure("convergence", "Convergence", text, plots.plot_convergence)
    text = "The share of runs that reach the best value within a multiple of the least cost."
    yield figure("profile", "Performance profile", text, plots.plot_profile)
    text = "Median, quartiles and range over all runs."
    yield figure("gaps", "Final gaps", text, plots.plot_gaps)
    if result.friedman and result.friedman.p_value is not None:
        text = "Rank 1 has the least gap. A bar joins selectors that do not differ significantly."
        yield figure("critical-difference", "Critical difference", text, plots.plot_ranks)
    yield Exhibit("ranks", "Ranks", table=result.ranks if len(result) > 1 else None)
    text = "Wins, ties and losses count problems, under each setting, by the mean over seeds."
    yield Exhibit("pairs", "Selectors in pairs", text, result.pairs)
    yield Exhibit("settings", "Settings", table=result.by_setting)
    if result.settings:
        text = "The mean over problems and seeds, with its 95% interval."
        yield figure("by-setting", "By setting", text, plots.plot_settings)
    yield Exhibit("setting-pairs", "Settings in pairs", table=result.setting_pairs)
    yield Exhibit("runs", "Every run", table=result.runs, folded=True)


def _evaluation(result: Any) -> Iterator[Exhibit]:
    text = (
        "Repeats is the share of a summary's bigrams that came earlier in it, budget its length "
        "over the cap, and proved the share of summaries that are proved optimal."
    )
    yield Exhibit("systems", "Systems", text, result)
    text = "The mean over topics, with its 95% interval."
    yield Exhibit("scores", "Scores", text, draw=partial(plots.plot_scores, result))
    text = "Each system less the baseline, with the 95% interval of the paired difference."
    if len(result) > 1:
        draw = partial(plots.plot_scores, result, paired=True)
        yield Exhibit("differences", "Differences", text, draw=draw)
    yield Exhibit("rouge", "ROUGE", table=result.rouge)
    yield Exhibit("topics", "Every topic", table=result.topics, folded=True)


def _sweep(result: Any) -> Iterator[Exhibit]:
    single, curve = len(result.problems) == 1, partial(plots.plot_curve, result)
    text = "A ring marks a knee: past it, more length buys less than it does on average."
    knee = text if any(result.knees.values()) else "What the objective gives at each point."
    yield Exhibit("value", "Value" if single else "Mean value", knee, draw=curve)
    if any(row.rouge is not None for row in result):
        yield Exhibit("rouge", "ROUGE", "Against references.", draw=partial(curve, measure="rouge"))
    if single:
        text = "Where each is in the summary" + (", on the first curve." if result.others else ".")
        yield Exhibit("sentences", "Sentences", text, draw=partial(plots.plot_sentences, result))
    if "redundancy_weight" in result.axes and result.front:
        text = "At the points tried. For every efficient summary, run “optsum front”."
        draw = partial(plots.plot_front, result)
        yield Exhibit("trade-off", "Coverage against redundancy", text, draw=draw)
    yield Exhibit("points", "Points", table=result if single else result.means)


def _tuning(result: Any) -> Iterator[Exhibit]:
    yield Exhibit("gain", "Gain", table=result)
    text = "Every candidate, on the topics that chose it too."
    for setting in reversed(result.searched):
        draw = partial(plots.plot_tuning, result, setting=setting)
        yield Exhibit(setting, setting.replace("_", " ").capitalize(), text, draw=draw)
    yield Exhibit("folds", "Folds", table=result.folds)
    yield Exhibit("candidates", "Candidates", table=result.candidates, folded=True)


_STUDIES: dict[str, tuple[str, Callable[[Any], Iterator[Exhibit]]]] = {
    "Comparison": ("Selectors compared", _comparison),
    "Evaluation": ("Summaries evaluated", _evaluation),
    "Sweep": ("Sweep", _sweep),
    "Tuning": ("Tuned settings", _tuning),
}
