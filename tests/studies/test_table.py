import csv
import io
import json
from dataclasses import dataclass

import numpy as np
import pytest

from optsum.errors import UsageError
from optsum.studies.table import Table, column


@dataclass(frozen=True)
class Row:
    name: str
    share: float | None = column("Share", ".1%", default=None)
    picks: tuple = column(shown=False, default=())


def test_text_aligns_wide_characters_and_numbers():
    table = Table([Row("洪水", 0.5), Row("flooded")], title="Shares")
    assert str(table).splitlines() == [
        "Shares",
        "name     Share",
        "-------  -----",
        "洪水     50.0%",
        "flooded      -",
    ]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "  =1", "\r=1"])
def test_csv_keeps_formulas_as_text(name):
    rows = list(csv.reader(io.StringIO(Table([Row(name, -0.5, (1, 2))]).to_csv(), newline="")))
    assert rows == [["name", "share", "picks"], [f"'{name}".replace("\r", "\n"), "-0.5", "[1, 2]"]]


def test_markup_and_control_codes_stay_text():
    table = Table([Row("<b>\x1b[2J\u202e")], title="<i>")
    assert r"<b>\x1b[2J\u202e" in str(table)
    assert "&lt;b&gt;" in table._repr_html_()
    assert "<i>" not in table._repr_html_()


def test_json_is_strict(tmp_path):
    Table([Row("é\ud800", np.float64("nan"), (np.int64(3),))]).write(tmp_path / "rows.JSON")
    rows = json.loads((tmp_path / "rows.JSON").read_bytes())
    assert rows == [{"name": "é\ud800", "share": None, "picks": [3]}]


def test_no_rows_keep_their_header():
    assert Table([], row_type=Row).to_csv() == "name,share,picks\r\n"


def test_unknown_suffix(tmp_path):
    with pytest.raises(UsageError, match=r"\.csv or \.json"):
        Table([Row("a")]).write(tmp_path / "rows.xlsx")


def test_markdown_and_latex_keep_text_as_text():
    table = Table([Row(r"[a_b] | \x & <i>", -0.5)], title="50%")
    assert table.to_markdown().splitlines()[2:] == [
        "| name | Share |",
        "| --- | ---: |",
        r"| \[a\_b\] \| \\x \& \<i\> | -50.0% |",
    ]
    lines = table.to_latex().splitlines()
    assert r"\caption{50\%}" in lines
    cell = r"{[}a\_b] \textbar{} \textbackslash{}x \& \textless{}i\textgreater{}"
    assert rf"{cell} & $-$50.0\% \\" in lines


@pytest.mark.parametrize("suffix", ["csv", "json", "md", "tex"])
def test_exports_have_no_control_characters_or_direction_overrides(tmp_path, suffix):
    Table([Row("\u202eالنهر\x1b[2J\x9b\u2066")]).write(tmp_path / f"a.{suffix}")
    written = (tmp_path / f"a.{suffix}").read_text(encoding="utf-8")
    assert "النهر" in written and written.replace("\n", "").isprintable()
