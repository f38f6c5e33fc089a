"""A stored number as Excel shows it: 0.15 may be 15%, and 45000 a date."""

import datetime
import re
from decimal import ROUND_HALF_UP, Context, Decimal

BUILT_IN = (
    {1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 22: "y h", 46: "[h]"}
    | dict.fromkeys([*range(14, 18), *range(27, 32), 36, *range(50, 59)], "y")
    | dict.fromkeys([*range(18, 22), 32, 33, 45, 47], "h")
    | dict.fromkeys([5, 6, 37, 38, 41, 42], "#,##0")
    | dict.fromkeys([7, 8, 39, 40, 43, 44], "#,##0.00")
)
"""The formats that files give by number. Dates and times are all written in ISO 8601."""

# Quoted and escaped text, a currency, and then colours, conditions and padding, which say nothing.
_LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[(?![hms]+\])[^\]]*\]|[_*].')
_DIGITS = re.compile(r"([#0?,]*[#0?])(?:\.([#0?]*))?(,*)")
_LAST_DAY = 2_950_000
_LONGEST_CODE = 255


def formatted(number: float, code: str, *, from_1904: bool = False) -> str:
    code = code[:_LONGEST_CODE].partition(";")[0]
    bare = _LITERAL.sub("", code).lower()
    if "general" not in bare and re.search("[ymdhs]", bare) and 0 <= number < _LAST_DAY:
        return _moment(number, bare, from_1904)
    if len(_DIGITS.findall(bare)) != 1 or not abs(number) < 1e15:
        return f"{number:.15g}"  # Also for fractions and exponents, which keep their value so.
    # Literals are blanked to their own length, so that their digits are not taken for the number's.
    (digits,) = _DIGITS.finditer(_LITERAL.sub(lambda found: " " * len(found[0]), code))
    whole, decimals, thousands = digits.groups("")
    scaled = Decimal(f"{abs(number):.15g}").scaleb(2 * bare.count("%") - 3 * len(thousands))
    step = Decimal(1).scaleb(-len(decimals))
    rounded = scaled.quantize(step, ROUND_HALF_UP, Context(prec=3 * _LONGEST_CODE))
    text = f"{rounded:,f}" if "," in whole else f"{rounded:f}".zfill(whole.count("0"))
    before, after = (
        _LITERAL.sub(lambda found: "".join(found.groups("")), side)
        for side in (code[: digits.start()], code[digits.end() :])
    )
    return f"{'-' if number < 0 else ''}{before}{text}{after}".strip()


def _moment(days: float, code: str, from_1904: bool) -> str:
    seconds = round(days * 86_400)
    if not re.search("[yd]|mmm", code):
        return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}".removesuffix(":00")
    start = datetime.datetime(1904, 1, 1) if from_1904 else datetime.datetime(1899, 12, 30)
    moment = start + datetime.timedelta(seconds=seconds)
    return moment.isoformat(" ", "minutes") if "h" in code else moment.date().isoformat()
