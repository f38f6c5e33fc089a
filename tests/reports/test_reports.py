import html
import json
import os
import shutil
import subprocess
from importlib.metadata import version
from pathlib import Path

import lxml.html
import pytest
from matplotlib.figure import Figure

import optsum
from optsum import Problem, UsageError
from optsum.reports import plots
from optsum.reports.exports import export
from optsum.reports.plots.ranks import _alike

INSTANCES = Path(__file__).parents[2] / "instances"
CORPUS = INSTANCES / "corpus.jsonl"
MARKUP = "_<b id=x>$\\frac$</b>&amp;\x1b"
UNITS = [
    "The <script>alert(1)</script> river rose above the town wall in the night.",
    f"Crews closed the bridge at https://example.org/{'a' * 200} until the morning.",
    "فاض النهر في الليل.",
    "The river rose again and the town shut its schools \ud800 for a week.",
]


@pytest.fixture(scope="module")
def results():
    return {
        "summary": optsum.summarize(UNITS, split=False, sentences=2),
        "compare": optsum.compare(
            {MARKUP: UNITS}, solvers={MARKUP: "greedy", "bnb": "bnb"}, words=30
        ),
        "sweep": optsum.sweep({MARKUP: UNITS}, words=[2, 15, 30, 45], relevance_weight=[0, 1]),
        "evaluate": optsum.evaluate(CORPUS, words=40, summaries={MARKUP: ["It rose."] * 8}),
        "crossed": optsum.compare(
            CORPUS,
            solvers={MARKUP: "greedy", "mmr": "mmr", "pso:particles=20,repair=random": "pso"},
            objective=["coverage", "pairwise"],
            words=[40, 60],
            seeds=1,
            evaluations=100,
        ),
        "tune": optsum.tune(CORPUS, words=[40, 60]),
    }


@pytest.fixture(scope="module")
def pages(results):
    return {name: optsum.report(each, names=[MARKUP] * 4).html for name, each in results.items()}


def test_pages_stand_alone_and_keep_text_as_text(pages):
    for name, text in pages.items():
        page = lxml.html.fromstring(text.encode())
        assert not page.xpath("//script | //link | //*[@src] | //*[@id='x']") and "\x1b" not in text
        ids = page.xpath("//@id")
        links = page.xpath("//@*[contains(name(), 'href')]")
        assert len(ids) == len(set(ids)) and {link[1:] for link in links} <= set(ids)
        assert name == "tune" or MARKUP[:-1] in page.text_content()
    legends = lxml.html.fromstring(pages["compare"]).xpath("//svg")
    assert len(legends) == 3 and all(MARKUP[:-1] in each.text_content() for each in legends)


def test_a_study_says_how_it_was_made(pages):
    terms = lxml.html.fromstring(pages["crossed"]).xpath("//dl/*")
    about = {
        term.text: each.text_content() for term, each in zip(terms[::2], terms[1::2], strict=True)
    }
    assert about["Input"] == f"{CORPUS}: 8 problems" and "words=40,60" in about["Settings"]
    assert version("optsum") in about["Version"] and "Friedman" in about["Test"]
    for table in (lxml.html.fromstring(page).xpath("//table") for page in pages.values()):
        headings = [each.xpath(".//th/text()") for each in table]
        assert all(len(each) == len(set(each)) for each in headings)


def test_a_bar_joins_the_ranks_within_the_critical_difference():
    assert list(_alike([1, 1.5, 1.8, 2.6, 5], 1)) == [(1, 1.8), (1.8, 2.6)]


def test_tables_and_figures_export_for_a_paper(results, tmp_path):
    export(results["tune"], tmp_path / "paper")
    assert (tmp_path / "paper/gain.tex").read_text() == results["tune"].to_latex()
    assert (tmp_path / "paper/words.pdf").read_bytes().startswith(b"%PDF")
    assert "ROUGE-2 F1" in (tmp_path / "paper/words.svg").read_text()


def test_the_chosen_sentences_are_marked_in_their_sources(results, pages):
    marks = lxml.html.fromstring(pages["summary"]).xpath("//article//mark/@id")
    assert marks == [f"s{index}" for index in results["summary"].result.selected]


def test_notebooks_get_escaped_tables_and_a_framed_page(results):
    assert html.escape(MARKUP[:-1]) in results["compare"]._repr_html_()
    report = optsum.report(results["summary"])
    assert lxml.html.fragment_fromstring(report._repr_html_()).get("srcdoc") == report.html


def test_plots_draw_the_results_on_the_given_axes(results):
    curve, convergence, profile = Figure().subplots(3)
    sweep = optsum.sweep(Problem([1] * 4, 1, relevance=[9, 9, 1, 1]), words=[1, 2, 3, 4])
    assert plots.plot_curve(sweep, curve) is curve
    assert [list(line.get_ydata()) for line in curve.lines] == [[9, 18, 19, 20], [18]]
    trap = Problem([6, 5, 5], 10, relevance=[7, 5, 5])
    comparison = optsum.compare(trap, solvers=["bnb", "greedy"], seeds=1)
    for plot, ax, ends in (
        (plots.plot_convergence, convergence, [0, 0.3]),
        (plots.plot_profile, profile, [1, 0]),
    ):
        assert [line.get_ydata()[-1] for line in plot(comparison, ax).lines] == pytest.approx(ends)


@pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")
def test_results_with_next_to_nothing_in_them():
    impossible = Problem([5], 1, relevance=[1], include=[0])
    for result in (
        optsum.compare(impossible, solvers="bnb", seeds=1),
        optsum.sweep(Problem([5], 1, relevance=[1]), words=[1]),
        optsum.summarize("It is.", objective="mcmr"),
    ):
        assert "</html>" in optsum.report(result).html
    with pytest.raises(UsageError, match="not str"):
        optsum.report("text")


MEASURE = """<script>onload = () => document.body.textContent = JSON.stringify(
  [...document.querySelectorAll("iframe")].map(({name, width, contentDocument: page}) => ({
    name, width: +width,
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    plots: [...page.querySelectorAll("svg")].map(each => each.getBoundingClientRect().width),
    clipped: [...page.querySelectorAll(".scroll")].some(at => at.scrollWidth > at.clientWidth),
    columns: [...page.querySelectorAll(".columns > div")].map(each => each.offsetLeft),
  })))</script>"""


def test_layout_in_chromium_wide_and_narrow(pages, tmp_path):
    names = ("chromium", "chromium-browser", "google-chrome")
    if (browser := next(filter(None, map(shutil.which, names)), None)) is None:
        pytest.skip("no Chromium on PATH")
    frames = "".join(
        f'<iframe name="{name}" width="{width}" srcdoc="{html.escape(page)}"></iframe>'
        for name, page in pages.items()
        for width in (360, 1280)
    )
    (tmp_path / "all.html").write_text(f'<meta charset="utf-8">{MEASURE}{frames}', "utf-8")
    quiet = ("gpu", "quic", "background-networking", "component-update", "sync")
    command = [browser, "--headless", "--no-first-run", *(f"--disable-{each}" for each in quiet)]
    command += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command += [f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom"]
    done = subprocess.run(
        [*command, (tmp_path / "all.html").as_uri()], capture_output=True, timeout=120, check=True
    )
    measured = json.loads(lxml.html.fromstring(done.stdout).body.text)
    assert len(measured) == 2 * len(pages)
    for page in measured:
        assert page["overflow"] == 0, page
        assert page["width"] < 1000 or not page["clipped"], page
        if page["name"] == "summary":
            assert len(set(page["columns"])) == (2 if page["width"] > 1000 else 1)
        else:
            assert page["plots"] and all(
                min(0.8 * page["width"], 500) < width < page["width"] for width in page["plots"]
            )
