"""A file of text, read in its own encoding. One is taken unasked only if it can be told apart with confidence."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TextIO

from charset_normalizer import from_bytes

from qwen_assistant.ingest.description import SourceError
from qwen_assistant.ingest.sources.destination import Destination

_MAX_LINE_CHARACTERS = 10_000_000
_SAMPLE_BYTES = 1 << 18
_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_MIN_EVERYDAY_SHARE = 0.85
_FIRST_RARE = b"\xd8"
_BEYOND_ASCII = re.compile(r"[^\0-\x7f]")


@dataclass(frozen=True)
class TextFile:
    path: Path
    encoding: str

    @classmethod
    def find(cls, path: Path, destination: Destination, table: str) -> "TextFile":
        encoding = _encoding_of(path, destination.options.encoding, destination.options_for(table).encoding)
        if not encoding.startswith("utf-") and not destination.options.encoding:
            destination.notes.append(f"{path.name}: Read as {encoding} text. --encoding says otherwise.")
        return cls(path, encoding)

    @contextmanager
    def opened(self) -> Iterator[TextIO]:
        try:
            with self.path.open(encoding=self.encoding, newline="") as file:
                yield file
        except UnicodeError:
            raise SourceError(
                f"{self.path} is not {self.encoding} text throughout. It is damaged, or joins files of two encodings, "
                "or needs --encoding."
            ) from None

    def lines(self) -> Iterator[str]:
        with self.opened() as file:
            for line in iter(partial(file.readline, _MAX_LINE_CHARACTERS), ""):
                if len(line) == _MAX_LINE_CHARACTERS:
                    raise SourceError(f"{self.path} has a line past the limit of {_MAX_LINE_CHARACTERS:,} characters.")
                yield line


def marked_encoding(start: bytes) -> str | None:
    """The encoding that a file's first bytes give away."""
    if named := next((name for mark, name in _MARKS if start.startswith(mark)), None):
        return named
    # Separators, digits and line ends have a zero byte in UTF-16, always on the same side.
    high_first, low_first = start[::2].count(0), start[1::2].count(0)
    if abs(high_first - low_first) > len(start) / 50 and min(high_first, low_first) * 3 < max(high_first, low_first):
        name = "utf-16-be" if high_first > low_first else "utf-16-le"
        return name if "\n".encode(name) in start or "\r".encode(name) in start or b"\n" not in start else None
    return None


def _encoding_of(path: Path, asked: str | None, last_time: str | None) -> str:
    """`last_time` counts for less than `asked`, since the file may have been saved as UTF-8 by now."""
    with path.open("rb") as file:
        sample = file.read(_SAMPLE_BYTES)
        if known := marked_encoding(sample) or asked:
            return known
        while sample and sample.isascii():
            sample = file.read(_SAMPLE_BYTES)
        sample += file.readline(_SAMPLE_BYTES)
    as_utf8 = _decoded(sample, "utf-8")
    faults = as_utf8.count("\ufffd")
    # A few faults among good UTF-8 are damage, which reading will report, not another encoding.
    if not faults or faults * 4 < len(_BEYOND_ASCII.findall(as_utf8)) or as_utf8.encode() == sample:
        return "utf-8"
    if encoding := last_time or _legacy_encoding(sample):
        return encoding
    guess = from_bytes(sample).best()
    if guess and guess.encoding in ("gb18030", "gbk"):
        return "gb18030"
    likely = ["gb18030", "big5", guess.encoding if guess else "cp1252"]
    raise SourceError(
        f"{path} is damaged, or in an encoding that cannot be told for certain. "
        f"Name it with --encoding, such as {', '.join(dict.fromkeys(likely))}."
    )


def _legacy_encoding(sample: bytes) -> str | None:
    """Statistical detectors go wrong on short files that are mostly digits, as tables are."""
    chinese = "".join(_BEYOND_ASCII.findall(_decoded(sample, "gb18030")))
    everyday = len(chinese.encode("gb2312", "ignore")) / 2
    # As in Conceição, where two accented letters happen to spell a Chinese character.
    is_within_words = not re.search(rb"(?<![A-Za-z\x80-\xff])[\x80-\xff]|[\x80-\xff]{3}|[\x80-\xff][\0-`]", sample)
    # Russian spells mostly the rarer half of the everyday characters.
    rare = sum(character.encode("gb18030") >= _FIRST_RARE for character in chinese)
    if everyday >= _MIN_EVERYDAY_SHARE * len(chinese) > 0 and rare <= 1 + len(chinese) / 3 and not is_within_words:
        return "gb18030"
    western = _decoded(sample, "cp1252")
    # Western text has accented letters among plain ones, and no symbols inside its words.
    is_odd = re.search(r"\ufffd|[^\0-\x7f]{4}|[¤¥¦§¨©ª«¬¯±¶¸¹¼-¾ƒ„†‡ˆ‰‹˜][^\W\d]|[^\0-\x7f][@\[\]^{}~]", western)
    return None if is_odd else "cp1252"


def _decoded(sample: bytes, encoding: str) -> str:
    """Less a last character that the sample may have cut."""
    return codecs.getincrementaldecoder(encoding)("replace").decode(sample, final=len(sample) < _SAMPLE_BYTES)
