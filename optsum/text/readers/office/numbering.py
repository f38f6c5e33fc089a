"""The numbers of list items, which office files count and do not store."""

_ROMAN = dict(
    zip(
        (400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        ("cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"),
        strict=True,
    )
)
_LARGEST_IN_LETTERS = 400


def numeral(number: int, style: str) -> str:
    """In the style of "1", "a", "A", "i" or "I"."""
    if style.lower() not in ("a", "i") or not 0 < number <= _LARGEST_IN_LETTERS:
        return str(number)
    if style.lower() == "a":
        rounds, letter = divmod(number - 1, 26)
        text = chr(ord("a") + letter) * (rounds + 1)
    else:
        text = ""
        for worth, letters in _ROMAN.items():
            count, number = divmod(number, worth)
            text += letters * count
    return text.upper() if style.isupper() else text
