"""What a Word document's styles and lists say about its paragraphs and runs."""

import re
from collections import defaultdict

from optsum.text.readers.office.numbering import numeral
from optsum.text.readers.office.package import Element, child, children, name_of, number, value

Properties = dict[str, Element]

_NUMERALS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_DEEPEST = 20  # Styles that are based on one another. They may go in a circle.


class Styles:
    def __init__(self, roots: list[Element]) -> None:
        styles = (style for root in roots for style in children(root, "style"))
        self.styles = {value(style, "styleId"): style for style in styles}
        self.known: dict[tuple[str, str], Properties] = {}

    def name(self, style: str) -> str:
        """The built-in names are English in every language, unlike the ids."""
        return value(child(self.styles.get(style), "name"), default=style).lower()

    def properties(self, style: str, group: str) -> Properties:
        """Of paragraphs, "pPr", or of runs, "rPr"."""
        if (style, group) not in self.known:
            self.known[style, group] = {
                name: found
                for each in reversed(self._lineage(style))
                for name, found in own_properties(child(each, group)).items()
            }
        return self.known[style, group]

    def _lineage(self, style: str) -> list[Element]:
        lineage: list[Element] = []
        while style in self.styles and len(lineage) < _DEEPEST:
            lineage.append(self.styles[style])
            style = value(child(lineage[-1], "basedOn"))
        return lineage


def own_properties(group: Element | None) -> Properties:
    """By name, with a list's id and level among the rest, as each is inherited by itself."""
    if group is None:
        return {}
    return {name_of(each): each for each in (*group, *group.iterfind("{*}numPr/*"))}


class Lists:
    """Counts the items of each list."""

    def __init__(self, roots: list[Element]) -> None:
        self.lists = {
            value(each, "numId"): each for root in roots for each in children(root, "num")
        }
        self.levels = {
            value(shape, "abstractNumId"): {
                number(each, "ilvl"): each for each in children(shape, "lvl")
            }
            for root in roots
            for shape in children(root, "abstractNum")
        }
        self.counts: dict[str, dict[int, int]] = defaultdict(dict)
        self.begun: set[str] = set()

    def __contains__(self, list_id: str) -> bool:
        return list_id in self.lists

    def next_label(self, list_id: str, depth: int) -> str:
        """Such as "2.1 ", or nothing for a bullet."""
        shape = value(child(self.lists[list_id], "abstractNumId"))
        levels, counts = self.levels.get(shape, {}), self.counts[shape]
        if list_id not in self.begun:
            self.begun.add(list_id)
            for override in children(self.lists[list_id], "lvlOverride"):
                if (start := child(override, "startOverride")) is not None:
                    counts[number(override, "ilvl")] = number(start) - 1

        def first(level: int) -> int:
            return number(child(levels.get(level), "start"), default=1)

        def written(place: re.Match[str]) -> str:
            level = int(place[1]) - 1
            style = _NUMERALS.get(value(child(levels.get(level), "numFmt")), "1")
            return numeral(counts.get(level, first(level)), style)

        counts[depth] = counts.get(depth, first(depth) - 1) + 1
        for deeper in [level for level in counts if level > depth]:
            del counts[deeper]
        if value(child(levels.get(depth), "numFmt")) in ("bullet", "none", ""):
            return ""
        return re.sub(r"%(\d)", written, value(child(levels[depth], "lvlText"))[:100]) + " "
