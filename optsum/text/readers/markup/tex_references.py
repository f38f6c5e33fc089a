"""Citations and cross-references in LaTeX: marked as they are met, and resolved at the end."""

import re
from functools import partial

from optsum.text.document import UNREADABLE

Labels = dict[str, tuple[str, str] | None]  # What each label names, such as ("Table", "2").

CITATION = "\x05"
_THINGS = {
    **{"Fig.": "figure", "Tab.": "table", "Sec.": "section", "Eq.": "equation"},
    **dict.fromkeys(("Table", "Figure", "Section", "Chapter", "Appendix", "Equation", "Step"), ""),
    **dict.fromkeys(("Theorem", "Lemma", "Definition", "Algorithm", "Listing", "Example"), ""),
}
_REFERENCE = re.compile(
    rf"(?:(?<!the )\b((?i:{'|'.join(map(re.escape, _THINGS))}))\s)?\x06(\w+) ([^\x07]*)\x07"
)
_OPENS_SENTENCE = re.compile(r"(?:^|[.?!]\s+|>\s*)(?:\x01\d+\x02)?\Z")
# A citation that is a word of its sentence: "as in [3]", or "[3] showed".
_CITED_AS_WORD = re.compile(
    rf"(\b(?:[Ii]n|by|of|[Ss]ee|from|to|and|with|[Ff]ollowing|[Uu]nlike|[Rr]efs?\.)\s+"
    rf"(?:\x01\d+\x02)?(?={CITATION}(?!<span))"
    rf"|(?:(?<!al)\.\s+|<hr>\s*)(?:\x01\d+\x02)?(?={CITATION} +[a-z])){CITATION}"
)
_CITED_ALONE = re.compile(rf"\s?\((?:see|e\.g\.|cf\.)?[\s,;{CITATION}]*{CITATION}\)")
_CITED = re.compile(rf",\s?{CITATION}(?=\))|\s?{CITATION}")
# Its full stop would end the sentence before the part that sets it aside.
_ABBREVIATED = re.compile(rf"\b(Eqn?s?|Refs?|Figs?|Sec|Thm|Alg)\.(?=\s{UNREADABLE})")


def reference_mark(command: str, label: str) -> str:
    """What stands for a cross-reference until every label is known."""
    return f"\x06{command} {label}\x07"


def with_references(page: str, labels: Labels) -> str:
    """The page with its cross-references filled in and its citations taken out."""
    page = _REFERENCE.sub(partial(_reference, labels), page)
    page = _CITED_AS_WORD.sub(rf"\1{UNREADABLE}", _CITED_ALONE.sub("", page))
    return _ABBREVIATED.sub(r"\1", _CITED.sub("", page))


def _reference(labels: Labels, found: re.Match[str]) -> str:
    """With its number, or else as "the table"."""
    thing, command, label = found.groups()
    target = labels.get(label)
    if target is not None and command not in ("pageref", "nameref"):
        number = target[1] if command == "ref" or thing else " ".join(target)
        return f"{thing} {number}" if thing else number
    if not thing:
        return UNREADABLE
    opens = _OPENS_SENTENCE.search(found.string, max(found.start() - 20, 0), found.start())
    return f"{'The' if opens else 'the'} {_THINGS.get(thing.title()) or thing.lower()}"
