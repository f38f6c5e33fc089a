"""Web pages."""

import datetime
import re
from collections.abc import Iterator

from lxml import etree

from optsum.text.document import Document
from optsum.text.readers.dates import date_in
from optsum.text.readers.markup.finishing import finish
from optsum.text.readers.markup.main_text import main_text
from optsum.text.readers.markup.tree import Element, as_shown, decoded, parse
from optsum.text.readers.markup.walk import parts_of
from optsum.text.readers.source import Source

_DATE_FIELDS = {
    *("article:published_time", "datepublished", "citation_publication_date", "citation_date"),
    *("dc.date", "dc.date.issued", "dcterms.date", "dcterms.created", "date", "pubdate"),
}
_LINKED_DATA = etree.XPath("//script[@type='application/ld+json']/text()")
_TIMES = etree.XPath("//time[@pubdate or @itemprop='datePublished']/@datetime")
_IN_MASTHEAD = etree.XPath("boolean(ancestor::header[not(ancestor::article | ancestor::main)])")
_ARTICLE_TIMES = etree.XPath("//article//time/@datetime")


def read_html(source: Source) -> Iterator[Document]:
    tree = parse(decoded(source.data, source.reading.encoding))
    fields = {
        (meta.get("property") or meta.get("name") or meta.get("itemprop", "")).lower(): content
        for meta in tree.iter("meta")
        if (content := meta.get("content"))
    }
    date = _date(tree, fields)
    title = fields.get("og:title") or tree.findtext("head/title") or ""
    headline = _headline(as_shown(tree), title)
    if headline is not None and (not title or _text(headline).lower() in title.lower()):
        title = _text(headline)  # Without the name of the site.
    yield finish(main_text(tree, headline), name=source.name, title=title, date=date)


def _headline(tree: Element, title: str) -> Element | None:
    """The heading that the title repeats, or else the only one of the first level."""
    title = title.lower()
    texts = {each: text for each in tree.iter("h1", "h2") if (text := _text(each).lower())}
    headings = [each for each in texts if each.tag == "h1"]
    repeated = [
        each
        for each, text in texts.items()
        if title.startswith(text) or (text in title and each.tag == "h1")
    ]
    if repeated:  # The name of the site may be one, but it stands in the page's header.
        return max(repeated, key=lambda each: (not _IN_MASTHEAD(each), len(texts[each])))
    headings = [each for each in headings if each.xpath("ancestor::article")] or headings
    return headings[0] if len(headings) == 1 else None


def _date(tree: Element, fields: dict[str, str]) -> datetime.date | None:
    stated = [value for name, value in fields.items() if name in _DATE_FIELDS]
    stated += re.findall(r'"datePublished"\s*:\s*"([^"]+)', "".join(_LINKED_DATA(tree)))
    stated += _TIMES(tree)
    if len(times := _ARTICLE_TIMES(tree)) == 1:
        stated += times
    return next(filter(None, map(date_in, stated)), None)


def _text(heading: Element) -> str:
    return " ".join(part.text for part in parts_of(heading))
