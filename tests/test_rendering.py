"""How chosen sentences are laid out."""

import json

import pytest

import optsum
from optsum.cli import main

LIST = """Three things have changed at the harbour.

- The harbour now has two gates.
    - The north gate is closed in winter.
- The island now has one pier.
    - The pier is lit at night.
"""
TALK = """WEBVTT

00:01.000 --> 00:02.000
<v Ana>We sold the old ferry. It went to Norway.

00:02.000 --> 00:03.000
<v Ana>The new boat arrives in May.

00:03.000 --> 00:04.000
<v Ben>I will tell the crew. They need training.
"""


@pytest.fixture
def saved(tmp_path):
    def save(name, text):
        (path := tmp_path / name).write_text(text)
        return path

    return save


@pytest.mark.parametrize("sections", [False, True])
def test_nested_items_are_indented(saved, sections):
    text = optsum.summarize(saved("list.md", LIST), words=100, sections=sections).text
    assert "gates.\n  - The north gate is closed in winter.\n- The island" in text


def test_an_item_is_not_indented_under_another_than_its_own(saved):
    path = saved("list.md", LIST)
    text = optsum.summarize(path, words=100, pin=[1, 4], ban=[2, 3], clean=False).text
    assert text.endswith("- The harbour now has two gates.\n- The pier is lit at night.")


def test_a_speaker_who_goes_on_is_named_and_paid_for_once(saved):
    summary = optsum.summarize(saved("talk.vtt", TALK), words=16, pin=[0, 1, 2])
    assert (
        summary.text
        == "Ana: We sold the old ferry. It went to Norway. The new boat arrives in May."
    )


def test_a_new_section_starts_a_paragraph(saved):
    path = saved(
        "report.md", "## Loans\n\nLoans rose by a tenth.\n\n## Staff\n\nTwo clerks retired."
    )
    text = optsum.summarize(path, sentences=2, pin=[1, 3]).text
    assert text == "Loans rose by a tenth.\n\nTwo clerks retired."


def test_the_best_selections_differ_by_more_than_a_bare_label(saved, tmp_path, capsys):
    instance = str(tmp_path / "talk.json")
    assert main(["build", str(saved("talk.vtt", TALK)), "--words", "9", "-o", instance]) == 0
    assert main(["solve", instance, "--best", "4", "--format", "json"]) == 0
    rows = map(json.loads, capsys.readouterr().out.splitlines())
    said = [tuple(item for item in row["selected"] if item < 5) for row in rows]
    assert len(set(said)) == len(said) > 1


def test_headings_are_not_mistaken_for_the_cost_of_a_join(saved):
    lines = ["Loans rose by a tenth.", "Two clerks retired.", "The roof was mended in May."]
    heading = "## What happened at the central library in the last year"
    path = saved("report.md", f"{heading}\n\n{' '.join(lines)}")
    by_words = optsum.summarize(path, sections=True, words=22)
    by_tokens = optsum.summarize(path, sections=True, tokens=22, tokenizer=str.split)
    assert by_tokens.problem.lengths[0].tolist() == by_words.problem.lengths[0].tolist()
