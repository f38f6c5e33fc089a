"""E-mail: one document for each message."""

import codecs
import datetime
import email
import email.policy
import re
from collections.abc import Iterator
from contextlib import suppress
from email.message import EmailMessage
from email.utils import parsedate_to_datetime
from itertools import groupby
from typing import cast

from optsum.errors import InputError
from optsum.text.document import UNREADABLE, Document, Kind
from optsum.text.readers import wrapping
from optsum.text.readers.parts import Part, assemble
from optsum.text.readers.plain import decode, tidy
from optsum.text.readers.replies import kinds_of
from optsum.text.readers.source import Source

_SEPARATOR = re.compile(rb"^From \S.*\d\d:\d\d.*\n(?=[\w-]+:)", re.MULTILINE)
_FORWARD = re.compile(r"(?i)\s*(?:\[[^\]]*\]\s*)?(?:fwd?|wg|tr|rv):")
_QUOTES = (
    "//blockquote[@type='cite' or contains(@class, 'gmail_quote')]"
    " | //div[contains(@class, 'yahoo_quoted') or contains(@class, 'protonmail_quote')]"
)
_LINK = re.compile(r" ?<(?:https?|mailto|tel):[^<>\s]+>|\[(?:cid|image):[^\[\]]+\]")
_METADATA = {"sender": "From", "to": "To", "message_id": "Message-ID"}


def read_mail(source: Source) -> Iterator[Document]:
    """A single message, or a mailbox, whose messages are named by their lines."""
    data = source.data.removeprefix(codecs.BOM_UTF8)
    if b"\0" in data[:100]:  # Saved again as UTF-16.
        data = source.text.encode()
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    messages = _SEPARATOR.split(data)
    if len(messages) == 1 or messages[0].strip():
        yield from _documents(_parsed(data.lstrip()), source.name, source)
        return
    line = 1 + messages[0].count(b"\n")
    for message in messages[1:]:
        unescaped = re.sub(rb"(?m)^>(>*From )", rb"\1", message)
        yield from _documents(_parsed(unescaped), f"{source.name}:{line}", source)
        line += 1 + message.count(b"\n")


def _parsed(data: bytes) -> EmailMessage:
    return email.message_from_bytes(data, policy=email.policy.default)


def _documents(message: EmailMessage, name: str, source: Source) -> Iterator[Document]:
    """The message, and those that are attached to it."""
    if not message.keys():
        raise InputError("not an e-mail: it has no headers")
    subject = _header(message, "Subject")
    forwards = bool(_FORWARD.match(subject))
    parts: list[Part] = []
    attached = []
    for body in _bodies(message):
        if body.get_content_type() == "message/rfc822":
            attached.append(body.get_content())
        elif body.get_content_subtype() == "html":
            parts += _html_parts(_text(body, source), forwards)
        else:
            parts += _plain_parts(_text(body, source), forwards)
    metadata = {key: value for key, each in _METADATA.items() if (value := _header(message, each))}
    yield assemble(parts, name=name, title=subject or None, date=_date(message), metadata=metadata)
    for number, each in enumerate(attached, 1):
        yield from _documents(each, f"{name} (attached message {number})", source)


def _bodies(part: EmailMessage) -> Iterator[EmailMessage]:
    """Of alternatives, HTML is taken: it marks quotations, tables and superscripts."""
    kind = part.get_content_type()
    if kind == "message/rfc822":
        yield part
    elif kind == "multipart/alternative":
        choices = [list(_bodies(cast(EmailMessage, each))) for each in part.iter_parts()]
        yield from next(filter(None, reversed(choices)), ())
    elif part.get_content_maintype() == "multipart":
        for each in part.iter_parts():
            yield from _bodies(cast(EmailMessage, each))
    elif kind in ("text/plain", "text/html") and not part.is_attachment() and part.get_payload():
        yield part


def _text(body: EmailMessage, source: Source) -> str:
    if transfer := body["Content-Transfer-Encoding"]:  # With a space after it, it is not undone.
        body.replace_header("Content-Transfer-Encoding", transfer.strip())
    data = cast(bytes, body.get_payload(decode=True))
    declared = body.get_content_charset()
    # Programs that write UTF-8 or Windows-1252 often call it ASCII or Latin-1.
    likely = ["utf-8", "cp1252"] if declared in ("us-ascii", "iso-8859-1") else [declared]
    for encoding in [*filter(None, likely), source.reading.encoding]:
        with suppress(InputError, LookupError, ValueError):
            text = decode(data, encoding)
            break
    else:  # One damaged message must not cost a mailbox the others.
        text = data.decode(errors="replace").replace("\ufffd", UNREADABLE)
    if str(body.get_param("format")).lower() == "flowed":
        space = "" if str(body.get_param("delsp")).lower() == "yes" else " "
        text = re.sub(r"(?m)^(?!>|-- $)(.*\S) \n(?=[^>\n]) ?", rf"\1{space}", text)
    return tidy(text)


def _plain_parts(text: str, forwards: bool) -> Iterator[Part]:
    lines = _LINK.sub("", text).split("\n")
    if re.search(r"(?im)^>? ?begin forwarded message:", text):  # Apple's mail quotes a forward.
        lines = [re.sub("^> ?", "", line) for line in lines]
    kinds = kinds_of(lines, forwards=forwards)
    for kind, run in groupby(zip(kinds, lines, strict=True), key=lambda pair: pair[0]):
        texts = (line.lstrip("> ") if kind else line for _, line in run)
        for part in wrapping.paragraphs("\n".join(texts)):
            yield part if kind is None else Part(kind, part.text)


def _html_parts(text: str, forwards: bool) -> Iterator[Part]:
    from optsum.text.readers.markup.tree import as_shown, parse
    from optsum.text.readers.markup.walk import parts_of

    tree = as_shown(parse(text))
    for quote in tree.xpath(_QUOTES)[1 if forwards else 0 :]:
        quote.set("class", "quoted")
    parts = parts_of(tree)
    split = [[*part.text.split("\n"), ""] for part in parts]
    marked = [
        f"> {line}" if line and part.kind is Kind.QUOTED else line
        for part, lines in zip(parts, split, strict=True)
        for line in lines
    ]
    kinds = iter(kinds_of(marked, forwards=forwards))
    for part, lines in zip(parts, split, strict=True):
        for kind, run in groupby(lines, key=lambda _: next(kinds)):
            text = "\n".join(run)
            yield part._replace(text=text) if kind is None else Part(kind, text)


def _header(message: EmailMessage, name: str) -> str:
    with suppress(ValueError, IndexError, AttributeError, TypeError):  # A malformed address.
        text = str(message.get(name, "")).encode(errors="surrogateescape").decode(errors="replace")
        return " ".join(tidy(text).split())
    return ""


def _date(message: EmailMessage) -> datetime.datetime | None:
    with suppress(ValueError):
        return parsedate_to_datetime(_header(message, "Date"))
    return None
