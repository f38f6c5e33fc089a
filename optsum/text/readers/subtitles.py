"""Subtitles and captions (SRT, WebVTT, SBV) as turns of whole sentences."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from optsum.errors import InputError
from optsum.text.document import Document, Kind
from optsum.text.readers import notation
from optsum.text.readers.parts import Part, assemble
from optsum.text.readers.plain import tidy
from optsum.text.readers.source import Source
from optsum.text.readers.wrapping import ends_sentence, join
from optsum.text.structure.labels import is_clause

_TIME = r"(?:\d+:)?\d\d?:\d\d?(?:[.,:]\d+)?"
_TIMING = re.compile(rf"\s*({_TIME})(?:\s*-+>\s*|,(?=\d+:))({_TIME})")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]+)>")
_TAG = re.compile(
    r"<rt>.*?</rt>|</?(?:[bciuv]|font|lang|ruby|span)\b[^<>]*>|<\d[\d:.]+>|\{\\[^{}]*\}"
)
_SHIFTED = re.compile(r"<su([pb])>([^<>]*)</su\1>")
_SOUND = re.compile(r"\[[^\[\]\d]*\]|\([A-Z ]{4,}\)|^\([^()]*\)$|[♪♫]")
_CHANGE = re.compile(r"(?:>>+|[-–—](?!\d))\s*")
_LABEL = re.compile(r"\[?(\w[\w.,'’/@ ()-]{0,60}?)(?:\]?:\s+|：)")
_BRACKETED = re.compile(r"\[([A-Z][\w.'’ -]{0,40})\]\s+(?=\w)")  # A name, or a sound.
# Only the sure ends of sentences. The rest are found later, within the turn.
_SURE_END = re.compile(r"(?:(?<=\s[a-z]{3})|(?<=[a-z]{5}))(?<!approx)\. (?=[A-Z])|[?!] (?=[A-Z])")
_TITLE = re.compile(
    r"\b(?:[A-Z]|Mr?s?|[DFHS]r|Sra|[SM]t|Prof|Gen|Sen|Rep|Gov|Col|Capt|vs|e\.g|i\.e)\.$"
)
_OPENER = re.compile(r"(?:We|You|He|She|They|It|And|But|So|This|That|There|Now|Well)\b")
_PAUSE = 2.0  # Seconds of silence that end a sentence in captions that have no full stops.
_LONGEST_UNPUNCTUATED = 30  # Words.


class _Cue(NamedTuple):
    start: str
    end: str
    line: int
    lines: list[str]


class _Speech(NamedTuple):
    text: str
    cue: _Cue
    speaker: str | None
    changes: bool
    """Whether it is marked as another voice, named or not."""


@dataclass
class _Turn:
    first: _Speech
    pieces: list[str]
    end: str


def read_subtitles(source: Source) -> Iterator[Document]:
    cues = list(_cues(tidy(source.text).replace("\xa0", " ")))
    if not cues and source.text.strip():
        raise InputError("it has no subtitles with times")
    parts = (
        Part(Kind.TURN, "".join(turn.pieces), speaker=speaker, time=cue.start, line=cue.line)
        for turn in _turns(list(_speeches(cues)))
        for _, cue, speaker, _ in [turn.first]
    )
    yield assemble(parts, name=source.name)


def _cues(text: str) -> Iterator[_Cue]:
    lines = text.split("\n")
    timings = [(at, found) for at, line in enumerate(lines) if (found := _TIMING.match(line))]
    ends = [at for at, _ in timings[1:]] + [len(lines)]
    for (at, timing), end in zip(timings, ends, strict=False):
        body = [line.strip() for line in lines[at + 1 : end]]
        # The next cue's number or name stands right above its times.
        if end < len(lines) and body and (body[-1].isdecimal() or body[-2:-1] == [""]):
            body.pop()
        blocks = "\n".join(body).split("\n\n")
        spoken = (each for each in blocks if not re.match(r"\s*(?:NOTE|STYLE|REGION)\b(?!:)", each))
        yield _Cue(timing[1], timing[2], at + 2, "\n".join(spoken).split("\n"))


def _speeches(cues: list[_Cue]) -> Iterator[_Speech]:
    lines = list(_lines(cues))
    pattern = max((_LABEL, _BRACKETED), key=lambda each: len(_labels(each, lines)))
    labels = Counter(_labels(pattern, lines))
    if pattern is _BRACKETED and 2 * labels.total() <= len(cues):
        pattern, labels = _LABEL, Counter(_labels(_LABEL, lines))
    is_labelled = 2 * labels.total() > len(cues)
    has_names = any(_is_name(label, is_usual=count > 1) for label, count in labels.items())
    speaker = None
    for speech in lines:
        label = None if speech.speaker else pattern.match(speech.text)
        opens_cue = is_labelled and len(labels) > 1 and speech.text in speech.cue.lines[0]
        is_name = label and _is_name(label[1], is_usual=is_labelled or has_names)
        if label and (is_name or (opens_cue and not is_clause(label[1]))):
            speech = _Speech(speech.text[label.end() :], speech.cue, label[1], changes=False)
        if speech.speaker or speech.changes:
            speaker = speech.speaker
        if text := " ".join(_SOUND.sub("", speech.text).split()):
            yield speech._replace(text=text, speaker=speaker)


def _labels(pattern: re.Pattern[str], lines: list[_Speech]) -> list[str]:
    return [found[1] for each in lines if (found := pattern.match(each.text))]


def _lines(cues: list[_Cue]) -> Iterator[_Speech]:
    """Without tags, and without the lines that rolling captions show again."""
    shown: list[str] = []
    shown_until = 0.0
    for cue in cues:
        above, shown = shown if _seconds(cue.start) - shown_until < 0.1 else [], []
        for line in filter(None, cue.lines):
            pieces = _VOICE.split(line)
            for voice, piece in zip([None, *pieces[1::2]], pieces[::2], strict=True):
                text = html.unescape(_TAG.sub("", _SHIFTED.sub(_shifted, piece))).strip()
                is_repeat = not shown and not voice and above[-1:] == [text]
                shown += [text] if text else []
                change = _CHANGE.match(text)
                if (text or voice) and not is_repeat:
                    name = voice and " ".join(html.unescape(voice).split())
                    yield _Speech(text[change.end() if change else 0 :], cue, name, bool(change))
        shown_until = _seconds(cue.end)


def _turns(speeches: list[_Speech]) -> list[_Turn]:
    punctuated = 20 * sum(bool(re.search("[.?!。।؟]", each.text)) for each in speeches) >= len(
        speeches
    )
    turns: list[_Turn] = []
    for speech in speeches:
        first, *rest = _SURE_END.sub(lambda end: end[0][0] + "\n", speech.text).split("\n")
        if turn := _continued(turns, speech, punctuated):
            last = turn.pieces[-1][-1:]
            if first.startswith(("...", "…")):  # Subtitles' sign that a sentence goes on.
                turn.pieces[-1], first = turn.pieces[-1].rstrip(".…"), first.lstrip(".… ")
            turn.pieces.append(join(last, first)[len(last) :])
            turn.end = speech.cue.end
        else:
            rest.insert(0, first)
        turns += [_Turn(speech, [text], speech.cue.end) for text in rest]
    return turns


def _continued(turns: list[_Turn], speech: _Speech, punctuated: bool) -> _Turn | None:
    """The turn whose sentence goes on here, even if another speaker has put in a word."""
    own = [each for each in turns[-2:] if each.first.speaker == speech.speaker]
    if not own or speech.changes:
        return None
    turn, text = own[-1], speech.text
    last = turn.pieces[-1]
    goes_on = text.lstrip(".… ")[:1].islower()
    if not punctuated:
        is_short = sum(len(each.split()) for each in turn.pieces) < _LONGEST_UNPUNCTUATED
        is_close = _seconds(speech.cue.start) - _seconds(turn.end) < _PAUSE
        return turn if turn is turns[-1] and is_short and is_close else None
    if ends_sentence(last):
        is_open = goes_on or bool(_TITLE.search(last))
    else:
        is_open = last.endswith(",") or not _OPENER.match(text)
    return (
        turn if is_open and (turn is turns[-1] or (goes_on and not ends_sentence(last))) else None
    )


def _is_name(label: str, *, is_usual: bool) -> bool:
    words = label.split()
    is_capitalized = words[0][0].isalpha() and not (words[0][0].islower() or words[-1][0].islower())
    return len(words) <= 4 and is_capitalized and (is_usual or label.isupper())


def _shifted(found: re.Match[str]) -> str:
    return notation.power(found[2]) if found[1] == "p" else notation.subscript(found[2])


def _seconds(time: str) -> float:
    fields = time.replace(",", ".").split(":")[:3]
    return sum(float(field) * 60**place for place, field in enumerate(reversed(fields)))
