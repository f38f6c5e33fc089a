"""An Excel workbook, with each cell as it is shown."""

import re
from collections.abc import Iterator

from optsum.text.document import UNREADABLE, Document
from optsum.text.readers import limits
from optsum.text.readers.office.number_formats import BUILT_IN, formatted
from optsum.text.readers.office.package import (
    Element,
    Package,
    child,
    children,
    is_on,
    number,
    value,
)
from optsum.text.readers.office.runs import SHIFTS, Run, joined
from optsum.text.readers.office.sheets import Rows, Sheet, documents_of
from optsum.text.readers.source import Source
from optsum.text.readers.symbols import as_drawn

_TRUE = ("1", "true")
_ESCAPED = re.compile(r"_x(00[01][0-9A-Fa-f]|005[Ff])_")
_LAST_COLUMN = 16_384


def read_excel(source: Source, package: Package, member: str, root: Element) -> Iterator[Document]:
    """Without hidden sheets, rows and columns. A formula is its stored result."""
    workbook, members = _Workbook(package, member, root), package.links(member, "worksheet")
    sheets = [
        Sheet(value(sheet, "name"), workbook.rows(package.xml(members[value(sheet, "id")])))
        for sheet in children(child(root, "sheets"), "sheet")
        if value(sheet, "state", "visible") == "visible" and value(sheet, "id") in members
    ]
    title, date = package.title_and_date(source)
    return documents_of(sheets, source, title=title, date=date)


class _Workbook:
    def __init__(self, package: Package, member: str, root: Element) -> None:
        self.from_1904 = value(child(root, "workbookPr"), "date1904") in _TRUE
        self.strings = [
            _string(each) for table in package.linked(member, "sharedStrings") for each in table
        ]
        self.formats: dict[str, str] = {}
        self.characters = 0
        for styles in package.linked(member, "styles"):
            codes = BUILT_IN | {
                number(each, "numFmtId"): value(each, "formatCode")
                for each in children(child(styles, "numFmts"), "numFmt")
            }
            for place, style in enumerate(children(child(styles, "cellXfs"), "xf")):
                self.formats[str(place)] = codes.get(number(style, "numFmtId"), "")

    def rows(self, sheet: Element) -> Rows:
        hidden = bytearray(_LAST_COLUMN + 1)
        for columns in children(child(sheet, "cols"), "col"):
            if columns.get("hidden") in _TRUE:
                span = slice(number(columns, "min"), number(columns, "max") + 1)
                hidden[span] = b"\1" * len(hidden[span])
        rows: Rows = {}
        line = 0
        for each in children(child(sheet, "sheetData"), "row"):
            line, column = number(each, "r", line + 1), 0
            for cell in children(each, "c") if each.get("hidden") not in _TRUE else ():
                column = _column(cell.get("r", "")) or column + 1
                if not hidden[column] and (text := self._text(cell).strip()):
                    rows.setdefault(line, {})[column] = text
                    self.characters += len(text)  # One stored string may fill every cell.
            limits.check(self.characters, limits.TEXT_CHARACTERS, "characters of text")
        return rows

    def _text(self, cell: Element) -> str:
        stored = cell.findtext("{*}v", "")
        match cell.get("t", "n"):
            case "inlineStr":
                return "".join(map(_string, children(cell, "is")))
            case _ if not stored:  # Programs that write formulas often store no result.
                return UNREADABLE if cell.get("t") != "str" and children(cell, "f") else ""
            case "s":
                return self.strings[int(stored)]
            case "b":
                return "TRUE" if stored in _TRUE else "FALSE"
            case "n":
                code = self.formats.get(cell.get("s", "0"), "")
                return formatted(float(stored), code, from_1904=self.from_1904)
        return stored


def _column(reference: str) -> int:
    column = 0
    for letter in reference.rstrip("0123456789")[:3]:
        column = 26 * column + ord(letter) - ord("A") + 1
    return column


def _string(item: Element) -> str:
    runs = [Run(item.findtext("{*}t", ""))]
    for run in children(item, "r"):
        options = child(run, "rPr")
        if not is_on(child(options, "strike")):
            text = as_drawn(run.findtext("{*}t", ""), value(child(options, "rFont")))
            runs.append(Run(text, SHIFTS.get(value(child(options, "vertAlign")), 0)))
    return _ESCAPED.sub(lambda code: chr(int(code[1], 16)), joined(runs)).replace("\r", "")
