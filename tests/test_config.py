import subprocess
import sys

import numpy as np
import pytest

from optsum.config import parse_selector, read_config, write_config
from optsum.errors import InputError, UsageError
from optsum.settings import Settings
from optsum.solvers.solving import selector_class


def test_settings_survive_a_file(tmp_path):
    settings = Settings(
        words=80,
        query='a "quoted"\nquestion, café',
        alpha=0.0,
        split=False,
        pin=[0, 2],
        order="source",
        solver=selector_class("pso")(particles=7),
    )
    write_config(tmp_path / "a.toml", settings)
    assert Settings(**read_config(tmp_path / "a.toml")) == settings


def test_blends_and_numpy_numbers_are_written_as_typed(tmp_path):
    write_config(tmp_path / "a.toml", Settings(relevance={"centroid": 2}, alpha=np.float64(0.25)))
    assert read_config(tmp_path / "a.toml") == {"relevance": "centroid:2", "alpha": 0.25}


def test_objects_cannot_be_written(tmp_path):
    with pytest.raises(UsageError, match="tokenizer must be text"):
        write_config(tmp_path / "a.toml", Settings(tokenizer=len))
    assert not list(tmp_path.iterdir())


def test_a_file_as_people_write_it(tmp_path):
    (tmp_path / "a.toml").write_text("time-limit = 2\r\ndates = [2020-01-31]\r\npin = 3", "utf-16")
    assert read_config(tmp_path / "a.toml") == {
        "time_limit": 2,
        "dates": ["2020-01-31"],
        "pin": [3],
    }


@pytest.mark.parametrize(
    ("source", "error", "cause"),
    [
        ("word = 5", UsageError, "did you mean 'words'"),
        ("words = true", UsageError, "words must be a whole number"),
        ("order = 'random'", UsageError, "order must be one of reading, source"),
        ("words: 5", InputError, "not TOML"),
        ("version = 2", InputError, "version 2 is unknown"),
    ],
)
def test_a_wrong_file_is_named_with_the_cause(tmp_path, source, error, cause):
    (tmp_path / "a.toml").write_text(source)
    with pytest.raises(error, match=f"a.toml: .*{cause}"):
        read_config(tmp_path / "a.toml")


def test_a_selector_with_its_own_settings():
    assert parse_selector("pso") == "pso"
    assert parse_selector("pso: particles=50").particles == 50
    with pytest.raises(UsageError, match=r"pso has no setting 'birds'; it has .*particles"):
        parse_selector("pso:birds=50")
    with pytest.raises(UsageError, match="particles must be a whole number"):
        parse_selector("pso:particles=many")


def test_importing_the_package_is_enough():
    subprocess.run([sys.executable, "-c", "import optsum; optsum.config.read_config"], check=True)
