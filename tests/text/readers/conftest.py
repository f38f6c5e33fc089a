import io
import textwrap
import zipfile

import pytest

from optsum.text.readers import read


def pdf_bytes(pages, *, trailer="", turn="1 0 0 1 0 0", glyphs=None, page=""):
    """A PDF from lists of (x, y, size, text), set in Helvetica. A page of None is one image.

    `glyphs` gives some codes other texts, and `page` is added to each page's dictionary.
    """
    pairs = "".join(
        f"<{code.encode('cp1252').hex()}><{text.encode('utf-16-be').hex()}>"
        for code, text in (glyphs or {}).items()
    )
    mapping = f"begincmap {len(glyphs or {})} beginbfchar {pairs} endbfchar endcmap"
    font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding"
    font += f"/ToUnicode {4 + 2 * len(pages)} 0 R>>" if glyphs else ">>"
    kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        font,
    ]
    for index, lines in enumerate(pages):
        stream = "q 99 0 0 99 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
        if lines is not None:
            stream = f"{turn} cm " + " ".join(
                f"BT /F {size} Tf {x} {y} Td <{text.encode('cp1252').hex()}> Tj ET"
                for x, y, size, text in lines
            )
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 800 800]/Contents {5 + 2 * index} 0 R"
            f"{page}/Resources<</Font<</F 3 0 R>>>>>>",
            f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
        ]
    objects.append(f"<</Length {len(mapping)}>>stream\n{mapping}\nendstream")
    objects.append("<</Title(template.doc)/CreationDate(D:20210304120000)>>")
    trailer += f"/Info {len(objects)} 0 R"
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def typeset(paragraphs, *, width=70, per_page=9, indent=False):
    """Pages with a running head and a page number. Paragraphs are spaced, or else indented."""
    rows = []
    for paragraph in paragraphs:
        lines = textwrap.wrap(paragraph, width)
        rows += [(72 + 15 * (indent and not at), line) for at, line in enumerate(lines)]
        rows += [None] * (not indent)
    pages = []
    for start in range(0, len(rows), per_page):
        body = enumerate(rows[start : start + per_page])
        pages.append(
            [
                (72, 760, 11, "The Valley Gazette, spring edition"),
                *((row[0], 700 - 14 * at, 11, row[1]) for at, row in body if row),
                (300, 40, 11, f"Page {len(pages) + 1}"),
            ]
        )
    return pages


@pytest.fixture(name="pdf_bytes")
def pdf_bytes_fixture():
    return pdf_bytes


@pytest.fixture(name="typeset")
def typeset_fixture():
    return typeset


@pytest.fixture
def zipped(save):
    """Saves a zip file of these members."""

    def zipped(name, members):
        stream = io.BytesIO()
        with zipfile.ZipFile(stream, "w") as archive:
            for member, content in members.items():
                archive.writestr(member, content)
        return save(name, stream.getvalue())

    return zipped


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def blocks(save):
    """Saves a file and gives each of its blocks as "KIND text"."""

    def blocks(name, content):
        return [
            f"{block.kind.name} {document.text[block.start : block.end]}"
            for document in read(save(name, content))
            for block in document.blocks
        ]

    return blocks
