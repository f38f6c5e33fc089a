"""What each paragraph of a PDF is, as its type, place and wording show."""

import re
from collections import Counter
from itertools import groupby, pairwise, takewhile

from optsum.text.document import Kind
from optsum.text.readers.pdf.lines import BULLET, NUMBER, Line
from optsum.text.readers.pdf.paragraphs import NAME_AND_TIME, NOTE_MARK, Paragraph

_CAPTION = re.compile(
    r"[\[<]?(?i:fig(?:ure|ura|\.)?|tab(?:le|leau|elle|la|ela|ella|\.)|algorithm|listing|chart"
    r"|exhibit|scheme|abb(?:ildung|\.)|рис(?:унок|\.)|таблица|[图圖図表표]|그림) ?"
    r"(?:[A-Z]\.?)?(?:\d+(?:[.-]\d+)*[a-z]?|[IVX]+)(?:$| ?[:.|–—\]>]| [A-Z]| ?[\u3040-\u9fff])"
)
_SECTION_NUMBER = re.compile(
    r"(\d{1,2}(?:\.\d{1,2})*|[A-Z](?:\.\d{1,2})+|[IVX]+(?=\.))\.? (?=[^\W\d])"
)
_REFERENCES = re.compile(
    r"(?:[\dIVX]+\.? )?(?:references?(?: and notes| cited| list)?|bibliogra\w+|(?:works|literature)"
    r" cited|literatur(?:verzeichnis)?|références(?: \w+)?|refer[eê]ncias(?: \w+)?"
    r"|(?:список )?литератур[аы]|参考文献|참고 ?문헌|المراجع):?",
    re.IGNORECASE,
)
_NAMED_SECTION = re.compile(
    r"abstract|summary|introduction|methods|results|discussion|conclusions?|acknowledge?ments?"
    r"|appendix(?: \w)?",
    re.IGNORECASE,
)
_YEAR = re.compile(r"\b(?:1[89]|20)\d\d[a-z]?\b|://")  # Or an address.
_NUMBERED_ENTRY = re.compile(r"\[\d{1,3}\] [A-Z]")
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){5}\s?\w{1,4}$")
_NOTICE = re.compile(
    r"©|c ?[⃝\ufffc] ?\d{4}|Copyright (?:\(c\) |© ?)?\d{4}|Permission to (?:make|copy)"
    r"|(?:Key ?words|Index Terms)\b|Received:? \d+ \w+ \d{4}|(?i:doi):|https?://\S+$"
    r"|Proceedings of the \d|To appear in "
)
_PROGRAM_SIGNS = re.compile(r"[<>{}=_@$/]|\w\(")
_ENTRY_CHARACTERS = 700  # A list of references has a year at least this often.
_HEADING_CHARACTERS = 160
_GUESSED = (Kind.PARAGRAPH, Kind.HEADING, Kind.ITEM)


def classify(paragraphs: list[Paragraph]) -> Paragraph | None:
    """Give each paragraph its kind, and return the one that is the title."""
    body = _Body(paragraphs)
    for _, same in groupby(paragraphs, lambda paragraph: paragraph.lines[0].page):
        page = list(same)
        for paragraph in page:
            paragraph.kind = body.kind_of(paragraph)
        for label, legend in pairwise(page):
            if label.kind is Kind.CAPTION and _is_legend(label, legend):
                legend.kind = Kind.CAPTION
        _mark_notes(page, body)
    title = _title(paragraphs, body)
    if body.is_prose:
        _mark_front_matter(paragraphs, title)
        _mark_labels(paragraphs, body, title)
    _mark_references(paragraphs)
    _rank_headings(paragraphs, title)
    return title


class _Body:
    """How the main text is set."""

    def __init__(self, paragraphs: list[Paragraph]) -> None:
        lines = [line for each in paragraphs if each.kind is not Kind.ROW for line in each.lines]
        styles: Counter[tuple[float, bool, bool]] = Counter()
        for line in lines:
            styles[round(line.size, 1), line.bold, line.fixed] += len(line.text)
        usual = styles.most_common(1)[0][0] if styles else (1.0, False, False)
        _, self.bold, self.fixed = usual
        # Notes and references may outweigh the text. They are smaller than it.
        self.size = max([usual, *(each for each in styles if 3 * styles[each] > styles.total())])[0]
        running = sum(len(each.text) for each in paragraphs if _is_running_text(each))
        self.is_prose = 2 * running > styles.total()
        """False for slides, forms and lists, whose short lines are their content."""

    def kind_of(self, paragraph: Paragraph) -> Kind:
        text, lines = paragraph.text, paragraph.lines
        if _CONTENTS_ENTRY.search(text[-30:]):
            return Kind.FURNITURE
        if not self.fixed and all(line.fixed for line in lines):
            return Kind.CODE
        if paragraph.kind is Kind.ROW:
            paragraph.formula = all(line.formula for line in lines) and "=" in lines[0].text
            return Kind.CODE if paragraph.formula else Kind.ROW
        if _CAPTION.match(lines[0].text):
            return Kind.CAPTION
        if all(line.formula for line in lines) and not BULLET.match(text):
            paragraph.formula = True
            return Kind.CODE
        if _NOTICE.match(text):
            return Kind.FURNITURE
        if self._is_heading(paragraph):
            return Kind.HEADING
        if _NUMBERED_ENTRY.match(text) and _YEAR.search(text):
            return Kind.REFERENCE
        if not paragraph.closed and len(_PROGRAM_SIGNS.findall(text)) > max(2, 0.06 * len(text)):
            return Kind.CODE
        return Kind.ITEM if BULLET.match(text) or NUMBER.match(text) else Kind.PARAGRAPH

    def _is_heading(self, paragraph: Paragraph) -> bool:
        text = paragraph.text
        if _REFERENCES.fullmatch(text) or (text[0].isupper() and _NAMED_SECTION.fullmatch(text)):
            return True
        if len(text) > _HEADING_CHARACTERS or len(paragraph.lines) > 3 or text[-1] in ".,;。":
            return False
        if BULLET.match(text) or NAME_AND_TIME.fullmatch(text) or sum(map(str.isalpha, text)) < 2:
            return False
        if paragraph.size > 1.12 * self.size:
            return True
        if paragraph.size < 0.88 * self.size or text[0].islower() or text[-1] == ":":
            return False
        numbered = _SECTION_NUMBER.match(text)
        if numbered and "." in numbered[1] and self.is_prose and len(paragraph.lines) == 1:
            return True
        return not self.bold and all(line.bold for line in paragraph.lines)


def _is_running_text(paragraph: Paragraph) -> bool:
    """Has a sentence that is neither a row of names nor a label."""
    words = paragraph.text.split()
    if paragraph.kind is Kind.ROW or (len(paragraph.lines) < 3 and not paragraph.closed):
        return False
    uncapitalized = sum(word[0].isalpha() and not word[0].isupper() for word in words)
    return 5 * uncapitalized >= 2 * len(words) or (paragraph.closed and len(words) > 40)


def _is_legend(label: Paragraph, below: Paragraph) -> bool:
    """The words of a caption whose "Table 1" has a line to itself."""
    drop = label.lines[0].base - below.lines[0].base
    bare = _CAPTION.fullmatch(label.text)
    return bool(bare) and below.kind is Kind.PARAGRAPH and 0 < drop < 2 * label.size


def _mark_notes(page: list[Paragraph], body: _Body) -> None:
    """Small type at the foot of a column, under the main text."""
    main = [
        each.lines[-1] for each in page if each.size >= 0.95 * body.size and len(each.text) > 30
    ]
    note = None
    for paragraph in page:
        first = paragraph.lines[0]
        if paragraph.kind not in (Kind.PARAGRAPH, Kind.ITEM):
            continue
        if paragraph.size >= 0.95 * body.size:
            if re.match(r"[¹²³⁴-⁹]+ \w", first.text) and first.level < 0.3:
                paragraph.kind = Kind.NOTE
            continue
        if not main or any(line.base < first.base and _overlap(line, first) for line in main):
            continue
        marked = NOTE_MARK.match(first.text) and first.level < 0.6
        under_note = note is not None and note.base > first.base and _overlap(note, first)
        if marked or under_note or (body.is_prose and first.level < 0.25 and first.page == 1):
            paragraph.kind, note = Kind.NOTE, first


def _overlap(one: Line, other: Line) -> bool:
    return one.left < other.right and other.left < one.right


def _title(paragraphs: list[Paragraph], body: _Body) -> Paragraph | None:
    page = takewhile(lambda each: each.lines[0].page == paragraphs[0].lines[0].page, paragraphs)
    headings = [each for each in page if each.kind is Kind.HEADING and each.lines[0].level > 0.4]
    title = max(headings, key=lambda each: round(each.size), default=None)
    if title is None or title.size < 1.12 * body.size:
        return None
    named = _NAMED_SECTION.fullmatch(title.text) or _REFERENCES.fullmatch(title.text)
    return None if named or _SECTION_NUMBER.match(title.text) else title


def _mark_front_matter(paragraphs: list[Paragraph], title: Paragraph | None) -> None:
    """Authors, addresses and the journal's name: what comes before a paper's abstract."""
    opening = list(takewhile(lambda each: each.lines[0].page == 1, paragraphs))
    names = [each.text.replace(" ", "").lower() for each in opening]
    if not any(name.startswith(("abstract", "1introduction", "1.introduction")) for name in names):
        return
    for paragraph, name in zip(opening, names, strict=True):
        if name.startswith("abstract") or (_is_running_text(paragraph) and len(name) > 150):
            break
        if paragraph is not title and not _SECTION_NUMBER.match(paragraph.text):
            paragraph.kind, paragraph.formula = Kind.FURNITURE, False


def _mark_labels(paragraphs: list[Paragraph], body: _Body, title: Paragraph | None) -> None:
    """The words inside figures: no sentence, and in another size or scattered beside a caption."""
    for paragraph in paragraphs:
        small = paragraph.size < 0.88 * body.size
        unmarked = paragraph.kind is Kind.NOTE and not NOTE_MARK.match(paragraph.text)
        loose = unmarked or (small and paragraph.kind is Kind.PARAGRAPH)
        if loose and not _is_running_text(paragraph):
            paragraph.kind = Kind.FURNITURE
    for place, caption in enumerate(paragraphs):
        if caption.kind is not Kind.CAPTION:
            continue
        is_algorithm = caption.text.startswith("Algorithm")
        for near in range(place + 1, len(paragraphs)) if is_algorithm else range(place)[::-1]:
            label = paragraphs[near]
            if label.lines[0].page != caption.lines[0].page or label.kind is Kind.CAPTION:
                break
            if label is title or (_ends_steps if is_algorithm else _is_main_text)(label, body):
                break
            if is_algorithm or label.formula or label.kind in _GUESSED:
                label.kind, label.formula = Kind.FURNITURE, False


def _ends_steps(paragraph: Paragraph, body: _Body) -> bool:
    if paragraph.kind in (Kind.NOTE, Kind.HEADING):
        return paragraph.kind is Kind.NOTE or _is_main_text(paragraph, body)
    is_prose = len(paragraph.lines) > 2 and not any(line.formula for line in paragraph.lines[:3])
    return is_prose and _is_main_text(paragraph, body)


def _is_main_text(paragraph: Paragraph, body: _Body) -> bool:
    if paragraph.kind is Kind.HEADING:
        return bool(_SECTION_NUMBER.match(paragraph.text))
    if paragraph.kind not in (Kind.PARAGRAPH, Kind.ITEM):
        return False
    wide = paragraph.lines[0].right - paragraph.lines[0].left > 15 * body.size
    usual = abs(paragraph.size - body.size) < 0.05 * body.size
    return usual and (wide or paragraph.closed or bool(BULLET.match(paragraph.text)))


def _mark_references(paragraphs: list[Paragraph]) -> None:
    """From a heading that names them to the next heading, if it is as full of years as they are."""
    headings = [place for place, each in enumerate(paragraphs) if each.kind is Kind.HEADING]
    for start, end in pairwise([*headings, len(paragraphs)]):
        if not _REFERENCES.fullmatch(paragraphs[start].text):
            continue
        entries = [each for each in paragraphs[start + 1 : end] if each.kind is not Kind.CAPTION]
        dated = [place for place, each in enumerate(entries) if _YEAR.search(each.text)]
        # What follows the last year, but for the end of that entry, is no longer the list.
        entries = (
            entries[: dated[-1] + 1] + list(takewhile(_is_short, entries[dated[-1] + 1 :]))
            if dated
            else []
        )
        text = " ".join(each.text for each in entries)
        if len(_YEAR.findall(text)) * _ENTRY_CHARACTERS >= len(text):
            for entry in entries:
                entry.kind, entry.formula = Kind.REFERENCE, False


def _is_short(paragraph: Paragraph) -> bool:
    return len(paragraph.lines) <= 3


def _rank_headings(paragraphs: list[Paragraph], title: Paragraph | None) -> None:
    """By the depth of their numbers, or else by their type."""
    headings = [each for each in paragraphs if each.kind is Kind.HEADING and each is not title]
    top = 1 if title is None else 2
    sizes = sorted({round(each.size) for each in headings}, reverse=True)
    for heading in headings:
        number = _SECTION_NUMBER.match(heading.text)
        depth = number[1].count(".") if number else sizes.index(round(heading.size))
        heading.level = min(top + depth, 6)
    if title is not None:
        title.level = 1
    for before, item in pairwise([None, *paragraphs]):
        if item is not None and item.kind is Kind.ITEM:
            item.level = _item_level(item, before)


def _item_level(item: Paragraph, before: Paragraph | None) -> int:
    if before is None or before.kind is not Kind.ITEM:
        return 1
    line, above = item.lines[0], before.lines[0]
    shift = (line.left - above.left) / line.size if _overlap(line, above) else 0
    return max(1, before.level + (shift > 0.8) - (shift < -0.8))
