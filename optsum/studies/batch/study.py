"""`batch()`: summarize a whole collection, as a stream of JSON Lines."""

import logging
import os
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from optsum.errors import InputError, UsageError
from optsum.settings import Settings
from optsum.studies.batch.ledger import open_ledger, resume, row_line, settings_stamp
from optsum.studies.corpora.corpus import Corpus, Topic, count_entries, scan_corpus
from optsum.studies.corpora.entries import CorpusEntry, RecordEntry
from optsum.studies.parallel import check_placement, map_ordered
from optsum.studies.topics import OnProgress, summarize_topic
from optsum.support.escapes import escaped
from optsum.text.readers import Reading

log = logging.getLogger("optsum")

MAX_LOGGED_ERRORS = 10
# Times would make two runs differ, and the rest would repeat the stamps or much of the input.
_LEFT_OUT = ("version", "seconds", "set_aside")


@dataclass(frozen=True)
class BatchReport:
    """What the output holds, an earlier run's rows included."""

    rows: int
    errors: int
    """The rows that hold an `error` in place of a summary."""
    resumed: int
    """The rows that an earlier run had written."""


def batch(
    corpus: Corpus,
    output: str | os.PathLike[str] | BinaryIO,
    *,
    each: bool = False,
    reading: Reading | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: OnProgress | None = None,
    **settings: Any,
) -> BatchReport:
    """Write one JSON line for each record of a corpus, in order: its summary, or an error.

    Args:
        corpus: A JSON Lines file, a tree of folders, or an iterable of topics or texts.
        output: A file, or a binary stream. A file that the same batch began is continued; one
            that holds anything else is refused and left as it is.
        each: In a tree, summarize every file on its own, not every folder.
        reading: The encoding of the files, and the field that holds the documents.
        workers: The most processes to use. Default: one a core.
        scheduler: The address of a Dask scheduler to run on instead.
        progress: Called with the number of rows done, and the number in all where that is known.
        settings: Those of `summarize()`.
    """
    chosen, reading = Settings().replace(**settings), reading or Reading()
    check_placement(workers, scheduler)
    path = Path(output) if isinstance(output, str | os.PathLike) else None
    scanning: dict[str, Any] = {
        "reading": reading,
        "loose": "file" if each else "folder",
        "skip": path and path.resolve(),
    }
    total, records = count_entries(corpus, **scanning), scan_corpus(corpus, **scanning)
    stamp = settings_stamp(chosen, reading)
    resumed = errors = 0
    with ExitStack() as stack:
        file: Any = output
        if path is not None and path.exists() and not path.is_file():
            file = stack.enter_context(path.open("wb"))  # A pipe has nothing to resume.
        elif path is not None:
            file = stack.enter_context(open_ledger(path))
            resumed, errors, records = resume(file, stamp, records)
        rows = map_ordered(
            partial(_row, chosen, stamp),
            # A cluster's workers may not see this machine's files.
            records if scheduler is None else map(_portable, records),
            workers=workers,
            scheduler=scheduler,
            expected=(total or resumed) - resumed,
        )
        done = resumed
        for line, error in stack.enter_context(closing(rows)):
            file.write(line)
            file.flush()
            done += 1
            errors += error is not None
            if error is not None and errors <= MAX_LOGGED_ERRORS:
                log.error("%s", escaped(error))
            if progress is not None:
                progress(done, total)
    if errors:
        log.error("%d of %d rows hold an error in place of a summary", errors, done)
    return BatchReport(done, errors, resumed)


class _Loaded(NamedTuple):
    id: str
    fingerprint: str
    topic: Topic | str
    """The topic, or why there is none."""


def _load(record: CorpusEntry) -> _Loaded:
    fingerprint = record.fingerprint()
    try:
        topic = record.load()
    except Exception as error:
        return _Loaded(record.id, fingerprint, _cause(error))
    return _Loaded(topic.id, fingerprint, topic)


def _portable(record: CorpusEntry) -> CorpusEntry | _Loaded:
    return record if type(record) is RecordEntry else _load(record)


def _row(settings: Settings, stamp: str, record: CorpusEntry | _Loaded) -> tuple[bytes, str | None]:
    """A record's line of output, and its error if it has one."""
    name, fingerprint, topic = record if isinstance(record, _Loaded) else _load(record)
    fields = {"error": topic} if isinstance(topic, str) else _summarized(topic, settings)
    error = f"record {name}: {fields['error']}" if "error" in fields else None
    return row_line(stamp, fingerprint, {"id": name} | fields), error


def _summarized(topic: Topic, settings: Settings) -> dict[str, Any]:
    try:
        summary = summarize_topic(topic, settings)
    except (InputError, UsageError):
        raise  # The settings are at fault, not the record.
    except Exception as error:
        summary = _cause(error)
    if isinstance(summary, str):
        return {"error": summary}
    fields = {key: value for key, value in summary.to_dict().items() if key not in _LEFT_OUT}
    return fields | {"documents": [document.name for document in topic.documents]}


def _cause(error: Exception) -> str:
    """Any failure becomes a row: a record that stopped the run would stop every resumed one too."""
    return str(error) if isinstance(error, InputError) else f"unexpected {error!r}"
