"""Chosen sentences as a prompt: in source order, with their structure, and omissions marked."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

from optsum.objectives.answers.passages import passages
from optsum.summary import rendering
from optsum.text.analysis import Text
from optsum.text.arrays import changes, following
from optsum.text.document import Kind
from optsum.text.lengths import separator

_BY_LINE = frozenset((Kind.ITEM, Kind.ROW, Kind.HEADER, Kind.TURN, Kind.CODE))


class Layout:
    """How one text is shown. `labels` has a line for each document, or is empty."""

    def __init__(self, text: Text, mark: str, labels: Sequence[str]) -> None:
        self.text, self.mark, self.labels = text, mark.strip() if text.split else "", labels
        self.opens = changes(text.document)
        self.closes = following(self.opens, True)
        self.prefixes = rendering.prefixes(text)
        self.suffixes: dict[int, str] = {}
        """By block, what stands before and after those of its sentences that are shown."""
        if text.kind.any():
            self._dress_blocks()

    def _dress_blocks(self) -> None:
        text = self.text
        for index in (changes(text.block) & (text.kind != Kind.PARAGRAPH)).nonzero()[0].tolist():
            number, document = int(text.block[index]), text.document[index]
            block, prefix = text.blocks[number], self.prefixes.get(number, "")
            if block.speaker and block.time:
                self.prefixes[number] = f"[{block.time}] {prefix}"
            elif block.kind is Kind.HEADING:
                self.prefixes[number] = "#" * min(max(block.level, 1), 6) + " "
            elif block.kind is Kind.ITEM and block.level > 1:
                self.prefixes[number] = "  " * (block.level - 1) + prefix
            elif block.kind is Kind.CODE and passages(text).has_prose[index]:  # Not in a log.
                code = text.documents[document].text[block.start : block.end]
                fence = max(["``", *re.findall("`{3,}", code)], key=len) + "`"
                self.prefixes[number] = f"{fence}{block.language}\n"
                self.suffixes[number] = f"\n{fence}"

    def shown(self, index: int) -> str:
        """Prose with its wrapping undone; code with its indentation; a unit as it was given."""
        text = self.text
        if not text.split:
            return text.written(index).strip()
        if self._kinds[index] != Kind.CODE:
            return text.unwrapped(index)
        source, start = text.documents[text.document[index]].text, int(text.start[index])
        floor = text.blocks[text.block[index]].start
        margin = max(source.rfind("\n", floor, start) + 1, floor)
        return text.written(index, start if source[margin:start].strip() else margin)

    def lead(self, index: int) -> str:
        """The white space between a sentence and the one before it."""
        text, kinds = self.text, self._kinds
        if self.opens[index]:
            return "\n\n"
        if text.block[index] != text.block[index - 1]:
            fenced = text.block[index] in self.suffixes or text.block[index - 1] in self.suffixes
            lines = kinds[index] in _BY_LINE and kinds[index - 1] in _BY_LINE
            return "\n" if lines and not fenced and kinds[index] != Kind.HEADER else "\n\n"
        source = text.documents[text.document[index]].text
        between = source[text.end[index - 1] : text.start[index]]
        if kinds[index] == Kind.CODE:
            return between[: between.rfind("\n") + 1] or between
        if text.paragraph[index] != text.paragraph[index - 1]:
            is_line = between.count("\n") == 1 or kinds[index] in _BY_LINE
            is_item = source[text.start[index]] in "-*+•" and "\n" in between
            return ("\n" if is_line else "\n\n") + (between.rpartition("\n")[2] if is_item else "")
        return between and separator(source[text.start[index - 1] : text.end[index - 1]])

    def by_document(self, chosen: Sequence[int]) -> dict[int, str]:
        """What is shown of each document that has any of these sentences, which ascend."""
        groups = groupby(chosen, self.text.document.item)
        excerpts = {number: self._excerpt(list(own)) for number, own in groups}
        return {number: self._labelled(number, each) for number, each in excerpts.items() if each}

    @cached_property
    def whole(self) -> dict[int, str]:
        """Every document: plain text as it was given, and any other from its blocks."""
        text = self.text
        shown: dict[int, str] = {}
        for number, document in enumerate(text.documents):
            if document.blocks and text.split:
                own = range(*text.document.searchsorted([number, number + 1]))
                shown |= self.by_document(own)
            elif document.text.strip():
                shown[number] = self._labelled(number, document.text.strip())
        return shown

    @cached_property
    def _kinds(self) -> list[int]:
        return self.text.kind.tolist()

    def _labelled(self, number: int, excerpt: str) -> str:
        return f"{self.labels[number]}\n{excerpt}" if self.labels else excerpt

    def _excerpt(self, chosen: list[int]) -> str:
        parts: list[str] = []
        before = None
        for block, own in groupby(chosen, self.text.block.item):
            for place, index in enumerate(own):
                parts += self._before(before, index, "" if place else self.prefixes.get(block, ""))
                parts.append(self.shown(before := index))
            parts.append(self.suffixes.get(block, ""))
        if self.mark and not self.closes[last := chosen[-1]]:
            fenced = self.text.block[last] in self.suffixes
            parts += ["\n" if fenced else self.lead(last + 1) or " ", self.mark]
        return "".join(parts)

    def _before(self, before: int | None, index: int, prefix: str) -> Iterator[str]:
        """What stands between two shown sentences of one document, or before its first."""
        lead = self.lead(index)
        if self.opens[index] or before == index - 1:
            yield from ("" if before is None else lead, prefix)
            return
        text, is_line = self.text, "\n" in lead
        if before is not None:
            yield self._across(before, index)
        if not self.mark:
            yield prefix
        elif is_line and text.block[index] != text.block[index - 1]:
            yield from (self.mark, lead, prefix)
        else:
            apart = is_line and (lead.count("\n") == 1 or self._kinds[index] == Kind.CODE)
            yield from (prefix, self.mark, lead[lead.rfind("\n") :] if apart else " ")

    def _across(self, before: int, after: int) -> str:
        """The white space where sentences were left out."""
        text, kinds = self.text, self._kinds
        if text.paragraph[before] == text.paragraph[after] and kinds[after] != Kind.CODE:
            return " "
        lines = kinds[before] in _BY_LINE and kinds[after] in _BY_LINE
        lines = lines or self.lead(before + 1).count("\n") == self.lead(after).count("\n") == 1
        return "\n" if lines else "\n\n"
