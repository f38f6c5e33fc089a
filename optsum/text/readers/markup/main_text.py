"""Which parts of a web page are its story, and not the site around it."""

import re
import warnings
from collections import Counter
from collections.abc import Iterable
from copy import deepcopy
from itertools import dropwhile, pairwise

from lxml import etree

from optsum.text.document import Kind
from optsum.text.readers.markup.tree import Element, classes, drop
from optsum.text.readers.markup.walk import Placed, walk
from optsum.text.readers.parts import Part
from optsum.text.readers.wrapping import ends_sentence

# Words in the names of boxes. Other people's text can be longer than the story itself.
_OTHER_TEXT = {
    *("comment", "comments", "commentlist", "disqus", "related", "recommended", "teaser"),
    *("teasers", "trending", "popular", "gallery", "slideshow", "carousel", "taboola", "outbrain"),
    *("recommendations", "recirc", "cookie", "cookies", "consent", "gdpr"),
}
_FURNITURE = _OTHER_TEXT | {
    *("nav", "navbar", "navigation", "navbox", "menu", "breadcrumb", "breadcrumbs", "sidebar"),
    *("footer", "masthead", "toc", "pagination", "pager", "toolbar", "hatnote", "catlinks", "tags"),
    *("share", "sharing", "social", "newsletter", "subscribe", "signup", "promo", "sponsored"),
    *("ad", "ads", "advert", "advertisement", "modal", "popup", "video", "vid", "pullquote"),
    *("byline", "author", "bio", "copyright", "disclaimer", "ambox", "printfooter"),
}
# Such a box is there for its links. Without any, the word is a subject, as in "share-price".
_LINKING = {"related", "recommended", "recommendations", "popular", "share", "sharing", "social"}
_IS_UNLINKED_PROSE = etree.XPath("not(.//a | .//button) and .//p[string-length() > 80]")
_DESCRIBES_PAGE = re.compile(r"(?:has|with|no|is|tag|category|format)[-_]|.*[:\[]")
_WARNING = re.compile(r"(?i)note|warn|caution|danger|important|admonition|callout|tip\b|alert")
_MARKED = etree.XPath("//main | //*[@role='main' or @itemprop='articleBody']")
_UNLINKED_IN_ARTICLE = etree.XPath("ancestor::article and not(.//a[not(parent::p)])")
# Without links outside its prose, or named boxes, a page has nothing but its main text.
_HAS_LAYOUT = etree.XPath(
    "boolean(//a[@href][not(ancestor::p)] | //*[self::div or self::section or self::table"
    " or self::ul][@class or @id])"
)
_SHORTEST_PROSE = 50  # Bytes, which measure alike in scripts with and without spaces.
_LONGEST_TEASER = 500
_CORE_SHARE = 0.85
_LONG_DOCUMENT = 100_000  # Beside so much prose, what a site adds does not count.


def main_text(tree: Element, headline: Element | None) -> list[Part]:
    """What is named or shaped as furniture goes. Of the rest, the story's containers stay whole."""
    placed = walk(tree)
    boxes = _named_boxes(tree, placed, headline)
    placed = _outside(placed, boxes, headline)
    teasers = _teasers(tree, placed, headline)
    placed = _outside(placed, teasers, headline)
    prose = [each for each in placed if _is_prose(each.part)]
    if prose and _HAS_LAYOUT(tree):
        drop(tree, [each for each in boxes + teasers if each is not headline])
        story = _within(_containers(tree, prose, headline))
        placed = [
            each
            for each, after in pairwise([*placed, placed[-1]])
            if each.holder in story
            or each.holder is headline
            or (each.part.kind is Kind.HEADING and after.holder in story)
        ]
    parts = [each.part for each in placed]
    return list(dropwhile(lambda part: part.kind is Kind.FURNITURE, parts)) or parts


def _named_boxes(tree: Element, placed: list[Placed], headline: Element | None) -> list[Element]:
    weights = _weights(placed)
    marked = _MARKED(tree) + ([] if headline is None else [headline])
    spared = {up for each in marked for up in (each, *each.iterancestors()) if weights[up]}
    among_prose = {each.holder.getparent() for each in placed if _is_prose(each.part)}
    named = {
        element: words
        for element in tree.iterfind("body//*")
        if element not in spared and (words := _words(element, among_prose) & _FURNITURE)
    }
    others = [element for element, words in named.items() if words & _OTHER_TEXT]
    rest = _outside(placed, others, headline)
    if sum(_is_prose(each.part) for each in rest) < 2:
        others, rest = [], placed
    # A name may be that of a layout, as in "sidebar-left", which then holds most of the prose.
    weights = _weights(rest)
    by_look: Counter[tuple[str, str]] = Counter()
    for element in named:
        by_look[_look(element)] += weights[element]
    return others + [
        element
        for element in named
        if not weights[element] or 2 * by_look[_look(element)] <= weights[tree]
    ]


def _words(element: Element, among_prose: set[Element]) -> set[str]:
    names = [name for name in classes(element) if not _DESCRIBES_PAGE.match(name)]
    if element.tag == "aside":
        if _is_warning(element):
            return set()
        parent = element.getparent()
        ends_page = parent.tag == "body" and element.getnext() is None
        if (parent not in among_prose or ends_page) and not _UNLINKED_IN_ARTICLE(element):
            return {"sidebar"}
    if element.tag in ("footer", "form") or element.get("role") in (
        "banner",
        "contentinfo",
        "complementary",
    ):
        return {"footer"}
    if (
        element.tag == "header"
        and next(element.iterancestors("article", "main", "section"), None) is None
    ):
        return {"masthead"}
    # The id of a heading or a section of a manual repeats its words, such as "Related work".
    if element.tag in ("div", "ul", "ol") and "section" not in names:
        names.append(element.get("id", ""))
    words = {word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", " ".join(names))}
    if words & _LINKING and _IS_UNLINKED_PROSE(element):
        return words - _LINKING
    return words


def _is_warning(aside: Element) -> bool:
    names = f"{aside.get('class', '')} {aside.get('role', '')}"
    opening = "".join(aside.itertext()).lstrip()
    return bool(_WARNING.search(names) or _WARNING.match(opening))


def _teasers(tree: Element, placed: list[Placed], headline: Element | None) -> list[Element]:
    """Rows of cards, each a heading and a few lines, and whole stories that follow this one."""
    sizes = _totals((each.holder, len(each.part.text)) for each in placed)
    heads = _totals((each.holder, 1) for each in placed if each.part.kind is Kind.HEADING)
    cards = [
        element
        for element in tree.iter("li", "article", "div", "a")
        if heads[element] == 1 and sizes[element] < _LONGEST_TEASER and _is_card(element)
    ]
    siblings = Counter(card.getparent() for card in cards)
    cards = [card for card in cards if siblings[card.getparent()] > 1]
    rest = _outside(placed, cards, headline)
    counts = _totals((each.holder, 1) for each in rest if _is_prose(each.part))
    around = [] if headline is None else list(headline.iterancestors())
    story = next((each for each in around if counts[each] > 1), None)
    if story is None:
        return []
    inside = _within([story])
    teasers = [card for card in cards if card not in inside or _has_linked_heading(card)]
    if any(each.tag == "article" for each in around):
        others = (each for each in tree.iter("article") if each not in inside and heads[each])
        teasers += [each for each in others if each not in around]
    return teasers


def _is_card(element: Element) -> bool:
    return element.tag != "div" or _has_linked_heading(element)


def _has_linked_heading(card: Element) -> bool:
    links = card.xpath("self::a | .//a[parent::h2|parent::h3|parent::h4|.//h2|.//h3|.//h4]")
    return any("#" not in link.get("href", "#") for link in links)


def _containers(tree: Element, prose: list[Placed], headline: Element | None) -> list[Element]:
    """Those of the paragraphs that trafilatura chooses, and others of the same story."""
    chosen = _chosen(tree, prose) or prose
    weights = _weights(chosen)
    core = [each for each in tree.iter() if weights[each] >= _CORE_SHARE * weights[tree]][-1]
    if any(each.holder is core for each in chosen) and core.tag != "body":
        core = core.getparent()
    around = [core, *core.iterancestors()]
    marked = {*_MARKED(tree), *tree.iter("article")}
    whole = next((each for each in around if each in marked), core)
    above_headline = set() if headline is None else set(headline.iterancestors())
    region = _within([next((each for each in around if each in above_headline), whole)])
    homes = {_container(each) for each in chosen}
    looks = {_look(home) for home in homes}
    parents = {home.getparent() for home in homes}
    asides = filter(_is_warning, tree.iter("aside"))
    counts = Counter(_container(each) for each in prose)
    return [whole, *asides, *(each.holder for each in chosen)] + [
        container
        for container, count in counts.items()
        if (classes(container) and _look(container) in looks)
        or container in above_headline
        # Any two signs will do: near the headline, beside the chosen, more than one paragraph.
        or (container in region) + (container.getparent() in parents) + (count > 1) >= 2
    ]


def _chosen(tree: Element, prose: list[Placed]) -> list[Placed]:
    if len({_container(each) for each in prose}) == 1 or _weights(prose)[tree] > _LONG_DOCUMENT:
        return prose
    with warnings.catch_warnings(action="ignore"):  # About downloading, which is not used.
        import trafilatura

    found = trafilatura.extract(deepcopy(tree), include_comments=False) or ""
    pairs = _word_pairs(found)
    return [
        each
        for each in prose
        if each.holder.tag == "pre"  # It takes these for code.
        or 2 * len((own := _word_pairs(each.part.text)) & pairs) > len(own)
    ]


def _word_pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(re.findall(r"[\u3040-\u9fff]|[^\W\d]+", text)))


def _is_prose(part: Part) -> bool:
    size = len(part.text.encode(errors="replace"))
    return part.kind in (Kind.PARAGRAPH, Kind.ITEM) and (
        size > 4 * _SHORTEST_PROSE or (size > _SHORTEST_PROSE and ends_sentence(part.text))
    )


def _container(placed: Placed) -> Element:
    return placed.holder if placed.holder.tag == "body" else placed.holder.getparent()


def _look(element: Element) -> tuple[str, str]:
    return element.tag, element.get("class") or element.get("id", "")


def _weights(placed: list[Placed]) -> Counter[Element]:
    """How much prose each element holds."""
    return _totals((each.holder, len(each.part.text)) for each in placed if _is_prose(each.part))


def _totals(amounts: Iterable[tuple[Element, int]]) -> Counter[Element]:
    totals: Counter[Element] = Counter()
    for element, amount in amounts:
        for each in (element, *element.iterancestors()):
            totals[each] += amount
    return totals


def _within(elements: Iterable[Element]) -> set[Element]:
    found: set[Element] = set()
    for element in elements:
        if element not in found:
            found.update(element.iter())
    return found


def _outside(placed: list[Placed], boxes: list[Element], headline: Element | None) -> list[Placed]:
    boxed = _within(boxes) - {headline}
    return [each for each in placed if each.holder not in boxed]
