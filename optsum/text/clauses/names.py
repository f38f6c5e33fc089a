"""Completing a bare surname from its source, as in "[Mayor Ana] Ruiz said"."""

import re
from collections import defaultdict

from optsum.text.analysis import Text
from optsum.text.rules.eligibility import review
from optsum.text.rules.introductions import surnames
from optsum.text.rules.mentions import mentions

# All of a title: not the end of "former President" or of "Secretary of State".
_TITLED = re.compile(r"(?:^|\b(?:said|by|with|that) |[,”\"] )((?:[A-Z][\w.-]+ ){2,5})$")
_SPEAKS = re.compile(r" (?:said|says|told|added)\b")
_NO_PERSON = re.compile(r"(?:\b(?:in|at|to|from|near|of)|[A-Z]\S*) $|\w-$")


def completions(text: Text) -> dict[int, tuple[int, str]]:
    """By term, a bare surname's introducing sentence, and the title and first name given there.

    Only for someone who is quoted, and whose surname nobody else in the text has.
    """
    words, terms, string = mentions(text), text.scan.terms, text.scan.string
    in_full, bare = surnames(words)
    places = defaultdict(list)
    for place in ((in_full | bare) & review(text).fit[text.sentence]).nonzero()[0].tolist():
        places[terms[place], text.document[text.sentence[place]]].append(place)
    first_names = defaultdict(set)
    for place in in_full.nonzero()[0].tolist():
        first_names[terms[place]].add(terms[place - 1])

    def before(place: int) -> str:
        start = max(text.spans[0][text.sentence[place]], words.begin[place] - 200)
        return re.sub(r"\s+", " ", string[start : words.begin[place]])

    found: dict[int, tuple[int, str]] = {}
    for (surname, _), (first, *later) in places.items():
        speaks = any(_SPEAKS.match(string, words.end[place]) for place in later)
        is_unique = in_full[first] and len(first_names[surname]) == 1
        if not (speaks and is_unique and (title := _TITLED.search(before(first)))):
            continue
        opening = words.begin.searchsorted(words.begin[first] - len(title[1]))
        if words.name[opening]:
            named = (at for at in later if bare[at] and not _NO_PERSON.search(before(at)))
            found |= dict.fromkeys(named, (int(text.sentence[first]), title[1].strip()))
    return found
