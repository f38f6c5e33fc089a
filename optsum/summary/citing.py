"""Where each chosen sentence is from."""

from collections.abc import Iterator, Mapping

from optsum.summary.candidates import Candidates
from optsum.summary.result import Sentence
from optsum.text.analysis import Text
from optsum.text.rules.outline import outline


def cited(candidates: Candidates, contributions: Mapping[int, float]) -> dict[int, Sentence]:
    """By index, the sentences that have a contribution, with all that their documents tell."""
    text, found = candidates.text, {}
    indices, above = sorted(contributions), outline(text).above
    for index, line in zip(indices, _lines(text, indices), strict=True):
        number, start, end = (int(each[index]) for each in (text.document, text.start, text.end))
        document, block = text.documents[number], text.blocks[text.block[index]]
        found[index] = Sentence(
            index,
            number,
            start,
            end,
            document.text[start:end],
            contributions[index],
            shown=candidates.shown(index),
            source=document.name or None,
            date=document.date,
            metadata=document.metadata,
            section=text.unwrapped(above[index]) if above[index] >= 0 else None,
            page=document.page_at(start),
            line=line,
            speaker=block.speaker,
            time=block.time,
        )
    return found


def _lines(text: Text, indices: list[int]) -> Iterator[int | None]:
    """The line of each sentence, counted in one pass over plain text, or else its block's."""
    current, done, line = None, 0, 1
    for index in indices:
        document, start = text.documents[text.document[index]], int(text.start[index])
        if document.blocks or document.pages or "\n" not in document.text:
            yield text.blocks[text.block[index]].line
            continue
        if document is not current or start < done:
            current, done, line = document, 0, 1
        line += document.text.count("\n", done, start)
        done = start
        yield line
