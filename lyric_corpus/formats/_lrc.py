"""LRC: lines of a song, each after the times at which it is sung."""

import re
from collections.abc import Iterator
from itertools import groupby, takewhile

from lyric_corpus._song import Song
from lyric_corpus.formats._parts import Unsung, letters, song_of, sung_or_not
from lyric_corpus.formats._repeats import Allowance
from lyric_corpus.formats._scripts import is_latin, translations_apart

_TRANSLATED_SHARE = 0.5  # of moments with a second line; fewer are a backing voice
_MOST_OPENING_CREDITS = 6

_TIME = r"-?[0-9]{1,3}(?::[0-9]{1,2}){1,2}(?:[.,:][0-9]{1,6})?"
_STAMP = re.compile(rf"\[ ?({_TIME}) ?\][ \t]*")
_STAMPED_LINE = re.compile(rf"^[ \t]*(?:\[\w+:[^\[\]\n]*\])*?\[ ?{_TIME} ?\]", re.M)
_WORD_TIME = re.compile(rf"\[{_TIME}\]|<{_TIME}>|<[0-9]+,[0-9]+(?:,[0-9]+)?>")
_TAG = re.compile(r"\[ ?([a-z_#]{1,12}) ?:((?:[^\[\]]|\[[^\[\]]*\])*)\][ \t]*", re.I)
_FIELDS = {"ti": "title", "title": "title", "ar": "artist", "artist": "artist"}
_VOICE = re.compile(r"^(?:[MFD]|v[0-9]{1,4}|男|女|合) ?[:：] ?", re.I)
_CREDIT = re.compile(
    r"(?:[\u4e00-\u9fff]{0,4}(?:[词詞曲唱]|制作人?|製作人?|歌手|歌名|专辑|混音|编辑|翻译)[ A-Za-z]{0,20}"
    r"|title|artist|album|singer|lyrics|composer|producer|(?:\w+ed |lyrics |music |lrc )?by|[OS]P) ?[:：]"
    r"|[\u4e00-\u9fff]{1,8}[ a-z]{0,30} : |\{\"|[-~=*]{2,9} ?(?:the )?end ?[-~=*]{2,9}$",
    re.I,
)
# "Artist - Title", shown before anyone sings.
_OPENING_NAMES = re.compile(r"^\[00:00[.:0-9]*\][^\[\n]{1,80} - (?![a-z])[^\[\n]{1,80}$", re.M)


def recognises(head: str) -> bool:
    stamped = len(_STAMPED_LINE.findall(head))
    lines = sum(1 for line in map(str.strip, head.split("\n")) if line and not _TAG.match(line))
    only_tags = not lines and any(tag[1].lower() in _FIELDS for tag in _TAG.finditer(head))
    return only_tags or (stamped > 0 and 3 * stamped >= lines)


def parse(text: str) -> Iterator[Song | Unsung]:
    tags: dict[str, str] = {}
    moments: dict[float, list[str]] = {}
    allowance = Allowance()
    latest = [-1.0]
    if len(_STAMPED_LINE.findall(text)) == 1:  # its line ends were lost, as in a table's cell
        text = re.sub(rf"(?<!\])(?=\[{_TIME}\](?![\[\n]|$))", "\n", text)
    for line in map(str.strip, _OPENING_NAMES.sub("", text, count=1).split("\n")):
        times, rest = _split(line, tags)
        words = " ".join(_VOICE.sub("", _WORD_TIME.sub("", rest).strip()).split())
        if not (times or words) or _CREDIT.match(words):
            continue
        latest = times or latest  # a line without a time goes with the one before it
        for time, copy in zip(latest, [words, *allowance.copies([words], len(latest) - 1)], strict=False):
            moments.setdefault(time, []).append(copy)
    fields = {field: tags[tag] for tag, field in _FIELDS.items() if tag in tags}
    shown = [[line for line, _ in groupby(moments[time]) if line] or [""] for time in sorted(moments)]
    yield sung_or_not(song_of(fields, _lines(_without_opening_credits(shown, fields, tags))))


def _split(line: str, tags: dict[str, str]) -> tuple[list[float], str]:
    """The times that a line starts with, and its text. ID tags among the times go into `tags`."""
    times, at = [], 0
    while found := _STAMP.match(line, at) or _TAG.match(line, at):
        if found.re is _STAMP:
            times.append(_seconds(found[1]))
        elif found[2].strip():
            tags.setdefault(found[1].lower(), found[2].strip())
        at = found.end()
    return times, line[at:]


def _seconds(time: str) -> float:
    parts = re.split("[:.,]", time)
    hours = int(parts.pop(0)) if len(parts) == 4 else 0
    minutes, seconds, fraction = [*parts, "0"][:3]
    return 3600 * hours + 60 * int(minutes) + float(f"{seconds}.{fraction}")


def _without_opening_credits(
    moments: list[list[str]], fields: dict[str, str], tags: dict[str, str]
) -> list[list[str]]:
    """Players show the title and the artist during the introduction."""
    title, artist = (letters(fields.get(name, "")) for name in ("title", "artist"))
    credits = {artist, title + artist, artist + title, f"artist{artist}", f"{title}by{artist}"}
    credits |= {letters(tags.get(name, "")) for name in ("al", "by")}
    credits -= {title}
    opening = [letters(moment[0]) for moment in moments[:_MOST_OPENING_CREDITS]]
    named = list(takewhile(lambda line: line in credits or line in (title, ""), opening))
    # A title with no credit after it is the first line of the song.
    last = max((count for count, line in enumerate(named, start=1) if line and line != title), default=0)
    return moments[last:]


def _lines(moments: list[list[str]]) -> list[str]:
    """A translation in the same script shows only by sharing its line's time."""
    doubled = sum(sum(map(is_latin, moment)) > 1 for moment in moments)
    if doubled < max(2, _TRANSLATED_SHARE * sum(map(any, moments))):
        return translations_apart(moments)
    columns: dict[int, list[str]] = {}
    for moment in moments:
        for place, line in enumerate(moment):
            columns.setdefault(place, []).append(line)
    return [line for column in columns.values() for line in [*column, ""]]
