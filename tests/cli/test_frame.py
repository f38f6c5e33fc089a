import dataclasses
import logging
import os
import queue
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from optsum.cli import terminal
from optsum.cli.commands import COMMANDS
from optsum.settings import Settings
from optsum.solvers import compiled

FLOOD = Path(__file__).parents[2] / "instances/flood"
OPTSUM = [sys.executable, "-m", "optsum"]


@pytest.mark.parametrize("command", COMMANDS)
def test_each_help_has_an_example(run, command):
    code, out, _ = run(command, "--help")
    assert code == 0 and f"optsum {command}" in out.partition("Example")[2]


def test_every_setting_is_a_documented_option(run):
    out = run("summarize", "--help")[1]
    assert all(f"--{each.name.replace('_', '-')} " in out for each in dataclasses.fields(Settings))
    assert "At most this many sentences" in out


def test_version(run):
    assert run("--version")[1].startswith("optsum 0.")


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["sumarize"], 2, "summarize"),
        (["summarize", FLOOD, "--wrds", 5], 2, "--words"),
        (["summarize", FLOOD, "--words", 2.5], 2, "whole number"),
        (["summarize", FLOOD, "--words", -1], 2, "at least 1"),
        (["summarize", FLOOD, "--solver", "magic"], 2, "solver must be one of"),
        (["summarize", FLOOD, "--encoding", "klingon"], 2, "unknown encoding"),
        (["summarize", FLOOD, "--config", "missing.toml"], 1, "missing.toml: No such file"),
        (["summarize", "missing.txt"], 1, "missing.txt: No such file"),
        (["build", FLOOD, "-o", "missing/a.json"], 1, "missing/a.json: No such file"),
    ],
)
def test_an_error_is_one_line(run, arguments, code, cause):
    status, out, err = run(*arguments)
    assert (status, out, err.count("\n")) == (code, "", 1)
    assert err.startswith("optsum: ") and cause in err


def test_ctrl_c_is_quiet(run, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("optsum.cli.commands.summarize.read_paths", interrupt)
    assert run("summarize", FLOOD) == (130, "", "")


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*OPTSUM, "summarize", FLOOD], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.returncode == 141 and b"Error" not in done.stderr


def test_pipes_carry_utf8_in_any_locale_and_heavy_libraries_stay_unloaded():
    text = "Река вышла из берегов.\n".encode()
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    environment = os.environ | ascii_only | {"PYTHONPROFILEIMPORTTIME": "1"}
    done = subprocess.run([*OPTSUM, "summarize"], input=text, capture_output=True, env=environment)
    assert (done.returncode, done.stdout) == (0, text)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    heavy = {"sklearn", "scipy.stats", "scipy.optimize", "pulp", "matplotlib", "rich", "chardet"}
    assert "numpy" in imported and not imported & {*heavy, "lxml", "pypdfium2", "joblib"}


def test_progress_shows_only_in_long_runs(capsys, monkeypatch):
    times = iter([0, 1, 11, 12, 22])
    monkeypatch.setattr(terminal, "monotonic", lambda: next(times))
    with terminal.progress() as report:
        for step in "abcd":
            report(step)
    assert capsys.readouterr() == ("", "b\nd\n")


def test_a_terminal_shows_a_step_that_reports_nothing(monkeypatch):
    drawn = queue.Queue()
    screen = SimpleNamespace(isatty=lambda: True, write=drawn.put, flush=lambda: None)
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(terminal, "QUIET_SECONDS", 0)
    with terminal.progress("analyzing"):
        assert drawn.get(timeout=60).endswith(" s] analyzing")
    assert drawn.queue[-1] == "\r\x1b[K"


def test_compiling_is_announced_once_without_the_kernels_names(capsys):
    with terminal.notices() as shown:
        for name in ("fold coverage", "coverage search"):
            shown.handle(logging.LogRecord("optsum", 20, compiled.__file__, 1, name, (), None))
    (line,) = capsys.readouterr().err.splitlines()
    assert "compiling the solver" in line


def test_a_wrong_value_or_a_spare_argument_is_named_plainly(run):
    assert run("summarize", FLOOD, "--ratio", "20%") == (
        2,
        "",
        "optsum: ratio must be a number, not '20%'\n",
    )
    assert "too many arguments, from 'b' on" in run("batch", "a", "b")[2]


@pytest.mark.parametrize(
    "arguments",
    [
        ("solve", FLOOD.parent / "problems/mcmr.json", "--export"),
        ("build", FLOOD, "-o"),
        *((name, FLOOD.parent / "corpus.jsonl", "-o") for name in ("train", "tune", "batch")),
    ],
)
def test_an_output_in_a_missing_folder_is_the_same_error_everywhere(run, tmp_path, arguments):
    output = tmp_path / "absent/out.lp"
    assert run(*arguments, output) == (1, "", f"optsum: {output}: No such file or directory\n")


def test_ctrl_c_in_a_callback_from_c_still_stops_the_run():
    script = """
import ctypes, signal, sys, time
from optsum import cli
signal.signal(signal.SIGINT, signal.default_int_handler)
callback = ctypes.CFUNCTYPE(None)(lambda: signal.raise_signal(signal.SIGINT))
cli.running._run = lambda arguments: [callback(), *(time.sleep(0.01) for _ in range(2000))]
sys.exit(cli.main())
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")
