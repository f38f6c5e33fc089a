"""Which office file it is, by what it says of itself: a presentation may hold a workbook."""

from optsum.text.document import Document
from optsum.text.readers.office.excel import read_excel
from optsum.text.readers.office.package import name_of, open_package
from optsum.text.readers.office.slides import read_slides
from optsum.text.readers.office.word import read_word
from optsum.text.readers.source import Source

_READERS = {"document": read_word, "presentation": read_slides, "workbook": read_excel}
_EXPECTED = {".do": "a Word document", ".xl": "an Excel workbook", ".pp": "a PowerPoint file"}


def read_office(source: Source) -> list[Document]:
    with open_package(source.data, _EXPECTED.get(source.suffix[:3], "an Office file")) as package:
        (member,) = package.links("", "officeDocument").values()
        root = package.xml(member)
        return list(_READERS[name_of(root)](source, package, member, root))
