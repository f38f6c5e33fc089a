"""All the cuts of one sentence."""

import re

from optsum.text.clauses import commas, phrases
from optsum.text.clauses.cuts import Cut, Role, edited, outermost

_QUOTATION = re.compile(
    r"""``.*?(?:''|$)|["“].*?(?:["”]|$)|(?<![\w.,]\s)(?<!\w)['‘]\w.*?(?:['’](?!\w)|$)"""
    r"""|(?<=\s)['‘](?!(?:s|re|ve|ll|m|d|t|cause|em)\b)\w.*?(?:['’](?!\w)|$)|^[^"“]*”"""
)
_BRACKETED = re.compile(r"\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]")
_FEWEST_WORDS = 4


def find_cuts(string: str, *, spoken: bool = False, keep_number: bool = False) -> list[Cut]:
    """Cuts in order, which nest or lie apart. Any of them can be made, and none alters a quotation.

    The sentence has single spaces. `spoken` is for a transcript, whose commas are only pauses.
    """
    sealed = [each.span() for each in _QUOTATION.finditer(string)]
    sealed += [each.span() for each in _BRACKETED.finditer(string)]
    found = [*phrases.hesitations(string)] if spoken else []
    found += phrases.openers(string, keep_number=keep_number)
    found += *phrases.stock_phrases(string), *phrases.weekdays(string)
    found += phrases.brackets(string)
    if not spoken or " , " not in string:
        # Commas and verbs inside brackets say nothing of the sentence around them.
        masked = _BRACKETED.sub(lambda each: re.sub(r"[,;:—–]", "_", each[0]), string)
        found += *phrases.dashes(masked), *commas.inner_clauses(masked)
        found += commas.final_clauses(masked)
    cuts: list[Cut] = []
    for cut in sorted(found, key=lambda cut: (cut.start, -cut.end)):
        splits = any(a < edge < b for a, b in sealed for edge in cut[:2])
        if not splits and all(_agree(other, cut) for other in cuts):
            cuts.append(cut)
    return cuts if edited(string, outermost(cuts)).count(" ") + 1 >= _FEWEST_WORDS else []


def _agree(earlier: Cut, later: Cut) -> bool:
    """Whether both can be made: they lie apart, or a clause holds the other."""
    if earlier.holds(later):
        return earlier[:2] != later[:2] and earlier.role is Role.CLAUSE
    return earlier.end <= later.start
