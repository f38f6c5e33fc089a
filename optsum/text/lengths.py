"""Join sentences, and measure text in words or tokens. Characters are `len(text)`."""

import copy
import math
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sized
from functools import partial
from numbers import Real
from pathlib import Path
from typing import Any

from optsum.errors import UsageError
from optsum.support.extras import import_extra, loading
from optsum.text.scan import Scan

TokenCounter = Callable[[str], int]

_WIDE_ENDING = re.compile(r"[。！？｡．，；：、」』）][”’]*\Z")
_SURROGATE = re.compile("[\ud800-\udfff]")


def count_words(string: str) -> int:
    """Items of `str.split()`; in scripts without spaces, dictionary words."""
    return len(string.split() if string.isascii() else Scan(string).word_starts())


def separator(sentence: str) -> str:
    """What follows a sentence in a summary: a space, or nothing after full-width punctuation."""
    return "" if _WIDE_ENDING.search(sentence[-4:]) else " "


def join(sentences: Iterable[str]) -> str:
    """Sentences as running text. It never has more words than they have apart."""
    parts = [part for sentence in sentences for part in (sentence, separator(sentence))]
    return "".join(parts[:-1])


def token_counter(tokenizer: Any) -> TokenCounter:
    """A function that counts a string's tokens, without padding, truncation or special tokens.

    `tokenizer` is a tiktoken encoding or its name; a Hugging Face tokenizer, its name or its
    `tokenizer.json`; a LangChain or sentence-transformers model; or a function from a string to
    its tokens or their number.
    """
    if isinstance(tokenizer, str | os.PathLike):
        tokenizer = _load(tokenizer)
    for inner in ("get_num_tokens", "tokenizer", "backend_tokenizer"):
        tokenizer = getattr(tokenizer, inner, tokenizer)
    if hasattr(tokenizer, "encode_ordinary"):
        return lambda string: len(tokenizer.encode_ordinary(string))
    if hasattr(tokenizer, "token_to_id") or hasattr(tokenizer, "pre_tokenizer"):
        encode = plain_encoder(tokenizer)
        return lambda string: len(
            encode(_SURROGATE.sub("\ufffd", string), add_special_tokens=False).ids
        )
    split = getattr(tokenizer, "tokenize", tokenizer)  # A transformers tokenizer in pure Python.
    if callable(split):
        return lambda string: _as_count(split(string))
    raise UsageError(f"tokenizer must be a name, a file, an encoding or a function: {tokenizer!r}")


def _as_count(tokens: Any) -> int:
    if isinstance(tokens, Mapping | str) or not isinstance(tokens, Real | Sized):
        kind = type(tokens).__name__
        raise UsageError(f"tokenizer must return a list of tokens or their number, not {kind}")
    return len(tokens) if isinstance(tokens, Sized) else math.ceil(float(tokens))


def plain_encoder(tokenizer: Any) -> Callable[..., Any]:
    """A Hugging Face tokenizer's `encode` of a text or two, without padding or truncation."""
    if hasattr(tokenizer, "no_truncation"):  # tokenizers before 1.0
        plain = copy.deepcopy(tokenizer)
        plain.no_truncation()
        plain.no_padding()
        return plain.encode
    compiled = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
    encode = partial(compiled.encode, padding=None, truncation=None)
    return lambda *texts, **options: encode(texts if len(texts) > 1 else texts[0], **options)


def _load(source: str | os.PathLike[str]) -> Any:
    path, name = Path(source), os.fspath(source)
    if path.is_dir():
        path /= "tokenizer.json"
    library = partial(import_extra, extra="tokens")
    with loading(f"the tokenizer {name!r}"):
        if path.is_file() or path.suffix == ".json" or not isinstance(source, str):
            return library("tokenizers").Tokenizer.from_file(str(path))
        if "/" not in name and name in library("tiktoken").list_encoding_names():
            return library("tiktoken").get_encoding(name)
        file = library("huggingface_hub").hf_hub_download(name, "tokenizer.json")
        return library("tokenizers").Tokenizer.from_file(file)
