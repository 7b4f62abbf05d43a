"""Tells a text's encoding from its first bytes."""

import codecs
import re
from typing import NamedTuple

SAMPLE_BYTES = 1_000_000

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
# Without a mark, wide encodings show in where their zero bytes fall: the width, and the bytes that are zero.
_WIDE = (("utf-32-le", 4, (2, 3)), ("utf-32-be", 4, (0, 1)), ("utf-16-le", 2, (1,)), ("utf-16-be", 2, (0,)))
_WIDE_LEAST_ZEROS = {2: 0.1, 4: 0.9}  # by width; in other alphabets only spaces and line ends have one
_WIDE_SAMPLE_BYTES = 4096
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_MOST_CONTROLS = 0.02  # share of characters; scraped text has a stray few, and compressed data 8%

_DECLARATION = re.compile(
    rb"""(?: <\?xml [^>]{0,80}? encoding | ^\#ENCODING | ^(?:%%|I:)abc-charset )
         [ \t=:"']{1,8} ([\w-]{3,20})""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_DECLARABLE = ("big5", "cp", "euc", "gb", "iso8859", "koi8", "mac", "shift")  # Python has other "codecs" too
_SUPERSETS = {"iso8859-1": "cp1252", "gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932"}

_ASCII = bytes(range(128))
# Accents stand alone among plain letters. Other alphabets come in runs, and GBK's curly quotes in pairs.
_OTHER_ALPHABET = re.compile(rb"([\x80-\xff])(?!\1)[\x80-\xff]{2,}|\xa1[\xae-\xb1]")
_LATIN = ("cp1252", "cp1250", "mac-roman", "cp850")  # the likeliest first
_AFTER_SMALL_LETTER = re.compile(r"(?<=[a-z])[^\x00-\x7f‘’“”«»…–—´°©®™·•\xa0\xad]")
_NOT_LATIN = ["gb18030", "big5", "cp932", "euc_jp", "cp949", "cp1251", "koi8_r"]
_NOT_LATIN += ["cp1253", "cp1255", "cp1256", "cp874"]
_GUESS_FROM_BYTES = 20_000
_LEAST_BYTES_TO_GUESS = 60  # past ASCII; a credit or two is too little for a detector


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


_AS_WINDOWS = "lyric_corpus.as_windows"
codecs.register_error(_AS_WINDOWS, _as_windows)


class Encoding(NamedTuple):
    name: str

    @property
    def errors(self) -> str:
        """Stray bytes in UTF-8 were pasted in from Windows, or are the first accents after the sample."""
        return _AS_WINDOWS if self.name == "utf-8" else "replace"


def detect_encoding(sample: bytes) -> Encoding | None:
    """None if the bytes are not text."""
    name = next((name for mark, name in _MARKS if sample.startswith(mark)), None) or _wide(sample)
    text = sample.decode(name or "latin-1", "replace")
    text = text.rstrip("\x00") or text
    if len(_CONTROL.findall(text)) > max(_MOST_CONTROLS * len(text), 1):
        return None
    return Encoding(name or _narrow(sample))


def _wide(sample: bytes) -> str | None:
    start = sample.rstrip(b"\x00")[:_WIDE_SAMPLE_BYTES]
    for name, width, high_bytes in _WIDE:
        zeros = [start[place::width].count(0) for place in range(width)]
        fewest = min(zeros[place] for place in high_bytes)
        if fewest > _WIDE_LEAST_ZEROS[width] * (len(start) // width - 1) and fewest > 2 * min(zeros) + 1:
            return name
    return None


def _narrow(sample: bytes) -> str:
    # Content outranks a declaration, which editors leave as it was when they save in UTF-8.
    if _is_mostly_utf8(sample):
        return "utf-8"
    if declared := _declared(sample):
        return declared
    in_runs = sum(len(run[0]) for run in _OTHER_ALPHABET.finditer(sample))
    return _not_latin(sample) if 2 * in_runs > _count_past_ascii(sample) else _latin(sample)


def _is_mostly_utf8(sample: bytes) -> bool:
    text = codecs.getincrementaldecoder("utf-8")("replace").decode(sample)  # the end may be mid-letter
    past_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return 2 * text.count("\ufffd") <= past_ascii


def _count_past_ascii(sample: bytes) -> int:
    return len(sample.translate(None, _ASCII))


def _declared(sample: bytes) -> str | None:
    found = _DECLARATION.search(sample.replace(b"\r", b"\n"))
    try:
        name = codecs.lookup(found[1].decode()).name if found else ""
    except LookupError:
        return None
    return _SUPERSETS.get(name, name) if name.startswith(_DECLARABLE) else None


def _latin(sample: bytes) -> str:
    """Detectors guess wildly on English with a few accents. A wrong choice puts oddities in words: cafŽ."""

    def oddities(name: str) -> int:
        found = _AFTER_SMALL_LETTER.findall(sample.decode(name, "replace"))
        return sum(not character.islower() for character in found)

    return min(_LATIN, key=oddities)


def _not_latin(sample: bytes) -> str:
    import charset_normalizer  # slow to import, and seldom needed

    # English lines, which are the same in every one of these, would drown the evidence.
    evidence = b"\n".join(line for line in sample.splitlines() if not line.isascii())
    if len(evidence) > _GUESS_FROM_BYTES:
        evidence = evidence[:_GUESS_FROM_BYTES].rpartition(b"\n")[0] or evidence[:_GUESS_FROM_BYTES]
    # Most such files are LRC from China.
    if _count_past_ascii(evidence) < _LEAST_BYTES_TO_GUESS and "\ufffd" not in evidence.decode(
        "gb2312", "replace"
    ):
        return "gb18030"
    guess = charset_normalizer.from_bytes(evidence, cp_isolation=_NOT_LATIN).best()
    if guess is not None:
        return guess.encoding
    return _latin(sample) if "\ufffd" in evidence.decode("gb18030", "replace") else "gb18030"
