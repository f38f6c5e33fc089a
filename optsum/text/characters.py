"""The kind of every character of a string, as bit flags, so that rules run on whole arrays."""

import unicodedata

import numpy as np

SPACE = 1 << 0  # As str.split() sees it.
ALPHANUMERIC = 1 << 1  # Letters, digits, and the marks and joiners written inside words.
UPPER = 1 << 2
LOWER = 1 << 3
DIGIT = 1 << 4
UNSPACED = 1 << 5  # A letter of a script that puts no spaces between words.
NEWLINE = 1 << 6
PERIOD = 1 << 7  # Also ends abbreviations and numbers.
STOP = 1 << 8  # Anything that can end a sentence.
FIRM = 1 << 9  # A stop that needs no space after it.
CLOSER = 1 << 10  # Quotes, brackets and invisible marks that may follow a stop.
PAUSE = 1 << 11  # Commas, semicolons and colons.
WIDE = 1 << 12  # Chinese and Japanese characters, their punctuation included.
DASH = 1 << 13
QUOTE = 1 << 14  # Double quotation marks: single ones are also apostrophes.
_KNOWN = 1 << 15

QUOTES = '"“”„«»「」『』'
_FIRM_STOPS = "。！？｡।॥۔።፧။។։"
_LISTED = {
    NEWLINE: "\n\r\v\f\x85\u2028\u2029",
    PERIOD: ".…",
    STOP: ".…!?؟‼⁇⁈⁉．\u037e" + _FIRM_STOPS,
    FIRM: _FIRM_STOPS,
    CLOSER: "\"'”’“‘»«›‹)]}）】」』》〉*_\0\u200b\u200e\u200f\ufeff",
    DASH: "-‐–—―",
    QUOTE: QUOTES,
    PAUSE: ",;:，；：、،؛",
    ALPHANUMERIC: "\xad\u200c\u200d",
}
_BORROWED_STOPS = {";": range(0x386, 0x3D0), ":": range(0x531, 0x588)}
_BORROWING = range(0x386, 0x588)  # Spans both scripts.
_UNSPACED_NAMES = (
    *("CJK", "IDEOGRAPHIC", "HIRAGANA", "KATAKANA", "HALFWIDTH KATAKANA"),
    *("THAI", "LAO", "KHMER", "MYANMAR"),
)

# Filled as characters are met: describing all of Unicode would take a second at each start.
_table = np.zeros(0x110000, dtype=np.uint16)


def code_points(string: str) -> np.ndarray:
    """One integer for each character, lone surrogates included."""
    return np.frombuffer(string.encode("utf-32-le", "surrogatepass"), dtype="<u4")


def kinds_of(codes: np.ndarray) -> np.ndarray:
    """The flags of each code point."""
    kinds = _table.take(codes)
    if not kinds.all():
        for code in np.flatnonzero(np.bincount(codes[kinds == 0])).tolist():
            _table[code] = kind_of(chr(code))
        kinds = _table.take(codes)
    return kinds


def mark_borrowed_stops(codes: np.ndarray, kinds: np.ndarray) -> None:
    """Give the flag of a stop to the ASCII marks that Greek and Armenian are typed with."""
    if not ((codes >= _BORROWING.start) & (codes < _BORROWING.stop)).any():
        return
    pauses = has(kinds[:-3], PAUSE).nonzero()[0]
    for mark, script in _BORROWED_STOPS.items():
        marks = pauses[codes[pauses] == ord(mark)]
        # Two letters nearby, since a lone Greek one is a symbol in any language.
        near = codes[marks[:, None] + [-2, -1, 2, 3]]
        native = (near >= script.start) & (near < script.stop)
        after_foreign = has(kinds[marks - 1], UPPER | LOWER) & ~native[:, 1]
        kinds[marks[(native.sum(axis=1) >= 2) & ~after_foreign]] ^= PAUSE | STOP


def kind_of(character: str) -> int:
    """The flags of one character."""
    name = unicodedata.name(character, "")
    inside_word = unicodedata.category(character)[0] in "LMN" and not name.startswith("VARIATION")
    tests = {
        SPACE: character.isspace(),
        ALPHANUMERIC: inside_word,
        UPPER: inside_word and character.isupper(),
        LOWER: inside_word and character.islower(),
        DIGIT: character.isdecimal(),
        UNSPACED: inside_word and name.startswith(_UNSPACED_NAMES),
        WIDE: unicodedata.east_asian_width(character) in "WF"
        and (name.startswith((*_UNSPACED_NAMES, "FULLWIDTH")) or "\u3001" <= character <= "〟"),
    }
    flags = {flag for flag, holds in tests.items() if holds}
    return _KNOWN + sum(flags | {flag for flag, listed in _LISTED.items() if character in listed})


def has(kinds: np.ndarray, flags: int) -> np.ndarray:
    """Where any of the flags is set."""
    return (kinds & flags).astype(bool)
