"""Finds the songs that heard words may come from, and tries each lyric against the sound."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol, Self

from judge.hearing._whisper import TimedWord, written
from judge.ruling._evidence import Candidate, LyricWord
from judge.ruling._window import WORDS_NEEDED
from lyric_corpus._align import AlignedWord, Alignment
from lyric_corpus._song import same_song

Fit = Callable[[str], Sequence[TimedWord]]

_MOST_CANDIDATES = 4  # each may cost a pass of the decoder
_CLOSE_POINTS = 5.0  # entries further behind the best cannot be the song
_LEAST_POINTS = 7.0  # four short words get more
_UNTRIED_LOG_PROBABILITY = -5.0  # of a word that sounds nothing like what was heard
_OWN_LINE_SHARE = 0.8  # words left over are another line only if they match one this well
_OWN_SONG_POINTS = 18.0  # and another song's only if both are this long: any half line is in some song


class Lyrics(Protocol):
    """The songs that a take may be matched with: a songbook, or part of one."""

    def __len__(self) -> int: ...

    def _alignments(self, keys: Sequence[str]) -> list[Alignment]: ...


class Passage(NamedTuple):
    """Heard words that follow one stretch of one song, or no song at all."""

    heard: range
    alignments: Sequence[Alignment]


def passages(songbook: Lyrics, keys: Sequence[str], heard: range) -> Iterator[Passage]:
    """Usually one. More if the singer skips ahead, or a second song follows without a pause."""

    def search(part: range) -> list[Alignment]:
        return songbook._alignments(keys[part.start : part.stop])

    found = search(heard)
    if found and len(found[0].words) >= WORDS_NEEDED:
        matched = found[0].heard
        for cut, rest in ((matched.start, heard[: matched.start]), (matched.stop, heard[matched.stop :])):
            if len(rest) >= WORDS_NEEDED and any(_is_another_line(other, found[0]) for other in search(rest)):
                yield from passages(songbook, keys, heard[:cut])
                yield from passages(songbook, keys, heard[cut:])
                return
    yield Passage(heard, closest(found))


def closest(found: Sequence[Alignment]) -> list[Alignment]:
    close = [each for each in found if each.points >= max(found[0].points - _CLOSE_POINTS, _LEAST_POINTS)]
    return close[:_MOST_CANDIDATES]


def _is_another_line(rest: Alignment, best: Alignment) -> bool:
    both_long = min(rest.points, best.points) >= _OWN_SONG_POINTS
    return rest.share >= _OWN_LINE_SHARE and (both_long or same_song(rest.song, best.song))


class Wording(NamedTuple):
    """A stretch of lyric as Whisper is made to read it."""

    context: str  # what was heard before it
    words: Sequence[str]

    @classmethod
    def of(cls, alignment: Alignment, heard: Sequence[TimedWord], earlier: Sequence[TimedWord]) -> Self:
        aligned = [*alignment.before, *alignment.words, *alignment.after]
        context = written([*earlier, *heard[: aligned[0].heard.start]])
        return cls(context, list(_as_whisper_writes(aligned, alignment, heard)))

    def text(self, without: int | None = None) -> str:
        return self.context + "".join(word for at, word in enumerate(self.words) if at != without)


def candidate(
    alignment: Alignment,
    heard: Sequence[TimedWord],
    earlier: Sequence[TimedWord],
    fit: Fit,
    is_faint: Callable[[TimedWord], bool],
) -> Candidate:
    """`fit` reads a text against the sound, in which the `earlier` words come before the `heard` ones."""
    aligned = [*alignment.before, *alignment.words, *alignment.after]
    fitted = fit(Wording.of(alignment, heard, earlier).text())[-len(aligned) :]
    words = tuple(
        LyricWord(
            alignment.lyric[word.index],
            tuple(heard[n].key for n in word.heard),
            word.likeness,
            timed.log_probability,
            is_faint(timed) or any(is_faint(heard[n]) for n in word.heard[:1]),
        )
        for word, timed in zip(aligned, fitted, strict=False)
    )
    covered = {n for word in aligned for n in word.heard}
    uncovered = sum(n not in covered and not is_faint(word) for n, word in enumerate(heard))
    return Candidate(alignment.song, words, alignment.points, uncovered)


def untried(alignment: Alignment, keys: Sequence[str]) -> Candidate:
    """At a glance, without reading the lyric against the sound: what sounds alike is taken to be likely."""
    aligned = [*alignment.before, *alignment.words, *alignment.after]
    words = tuple(
        LyricWord(
            alignment.lyric[word.index],
            tuple(keys[n] for n in word.heard),
            word.likeness,
            _UNTRIED_LOG_PROBABILITY * (1 - word.likeness),
            faint=False,
        )
        for word in aligned
    )
    covered = {n for word in aligned for n in word.heard}
    return Candidate(alignment.song, words, alignment.points, len(keys) - len(covered))


def _as_whisper_writes(
    aligned: Sequence[AlignedWord], alignment: Alignment, heard: Sequence[TimedWord]
) -> Iterator[str]:
    """The lyric with the transcript's capitals and commas, so that only its words are put to the test."""
    written_up_to = -1
    for word in aligned:
        key, lead = alignment.lyric[word.index].key, " "
        spelling = key.capitalize() if key == "i" or key.startswith("i'") else key
        if word.heard and word.heard.start > written_up_to:
            ours = heard[word.heard.start]
            lead = ours.lead if ours.lead.endswith((" ", "-")) else " "
            spelling = key.capitalize() if ours.spelling[0].isupper() and ours.key != "i" else spelling
            written_up_to = word.heard[-1]
        yield lead + spelling
