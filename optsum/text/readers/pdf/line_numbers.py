"""The numbers that manuscripts, bills and court papers print beside their lines."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from optsum.text.readers.pdf.pieces import Piece

_LEAST = 4
_STEPS = (1, 2, 5, 10)


def without_line_numbers(pieces: list[Piece]) -> list[Piece]:
    numbers = _numbers(pieces)
    dropped: set[Piece] = set()
    for column in _columns(list(numbers)):
        column.sort(key=lambda number: -number.base)
        if _counts_up(column):
            own = {piece for number in column for piece in numbers[number]}
            if _is_beside_prose(column, [piece for piece in pieces if piece not in own]):
                dropped |= own
    return [piece for piece in pieces if piece not in dropped]


def _numbers(pieces: list[Piece]) -> dict[Piece, list[Piece]]:
    """Each whole number as one piece, with the pieces that it is drawn in."""
    runs: list[list[Piece]] = []
    for before, piece in zip([None, *pieces], pieces, strict=False):
        if piece.text.isdecimal():
            if runs and runs[-1][-1] is before and not piece.spaced:
                runs[-1].append(piece)
            else:
                runs.append([piece])
    return {_joined(run): run for run in runs}


def _joined(run: list[Piece]) -> Piece:
    first, text = run[0], "".join(piece.text for piece in run)[:9]
    left, right = min(piece.left for piece in run), max(piece.right for piece in run)
    return replace(first, text=text, left=left, right=right)


def _columns(numbers: list[Piece]) -> list[list[Piece]]:
    """The numbers that stand one above the other at the far left, and at the far right."""
    if len(numbers) < _LEAST:
        return []
    columns: list[list[Piece]] = []
    edge = float("-inf")
    for number in sorted(numbers, key=lambda number: number.left):
        if number.left > edge:
            columns.append([])
        columns[-1].append(number)
        edge = max(edge, number.right)
    tall = [column for column in columns if len(column) >= _LEAST]
    return tall[:1] + tall[1:][-1:]


def _counts_up(column: list[Piece]) -> bool:
    steps = Counter(int(below.text) - int(above.text) for above, below in pairwise(column))
    step, count = steps.most_common(1)[0]
    return step in _STEPS and count >= 0.75 * steps.total()


def _is_beside_prose(column: list[Piece], others: list[Piece]) -> bool:
    """Outside the text, whose sentences run over its lines as a list's or a table's do not."""
    top, foot = column[0].base + column[0].size, column[-1].base - column[-1].size
    beside = [piece for piece in others if foot < piece.base < top]
    left, right = min(each.left for each in column), max(each.right for each in column)
    on_right = sum(piece.left > right for piece in beside)
    on_left = sum(piece.right < left for piece in beside)
    if max(on_left, on_right) < 0.98 * len(beside):
        return False
    openings = [
        piece.text[0] for before, piece in pairwise(beside) if before.base - piece.base > piece.size
    ]
    carried = sum(letter.isalpha() and not letter.isupper() for letter in openings)
    mostly_unnumbered_or_blank = not 0.7 < len(openings) / len(column) < 2
    return carried > 0.25 * len(openings) or (mostly_unnumbered_or_blank and len(column) >= 20)
