import pytest

from optsum.text.readers.notation import fraction, subscript, superscript


@pytest.mark.parametrize(
    ("before", "raised", "written"),
    [
        ("about 10", "6", "⁶"),
        ("10", "−3", "⁻³"),
        ("10", "2.5", "^(2.5)"),
        ("40 km", "2", "²"),
        ("(a + b)", "n", "ⁿ"),
        ("e", "x + y", "^(x + y)"),
        ("Ca", "2+", "²⁺"),
        ("dated by ", "14", "¹⁴"),
        ("the 21", "st", "st"),
        ("le XIX", "e", "e"),
        ("weight/height", "2", "²"),
        ("(1 + rate)", "3", "³"),
        ("about 2000", "2", "²"),
        ("25", "o", "°"),
        ("Acme", "TM", "™"),
        ("It rose.", "12", ""),
        ("in earlier studies", "3", ""),
        ("Lee et al", "3", ""),
        ("in 2019", "4", ""),
        ("by 10", "[4]", ""),
        ("10 mg", "4,5", ""),
        ("It rose,", "a ", " "),
        ("The price", "†", ""),
    ],
)
def test_raised_text_keeps_its_meaning_or_is_dropped_as_a_mark(before, raised, written):
    assert superscript(raised, before) == written


def test_lowered_text_and_fractions():
    assert [subscript("2"), subscript("max")] == ["₂", "_(max)"]
    assert [fraction("1", "2", "3"), fraction("5", "8", "2")] == ["½", " 5/8"]
    assert fraction("a + b", "2c") == "(a + b)/(2c)"
