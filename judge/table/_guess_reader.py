"""Finds a turn's answers in a take. Knowing them decides only whether to listen again, or to ask."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean, median_low
from typing import NamedTuple

from judge.audio._chunks import SAMPLE_RATE
from judge.audio._frames import FRAMES_PER_S
from judge.audio._takes import Take
from judge.games.chips._deck import Item
from judge.games.chips._said import WITH_CLUES, Match, Said, Spoken, Sureness
from judge.games.chips._turn import Turn
from judge.hearing._candidates import Lyrics
from judge.hearing._chip_ear import ChipEar, Speech, Word
from judge.hearing._likeness import likeness
from judge.hearing._speaking_voice import same_voice, speaking_voice
from judge.ruling._giveaways import SMALL_WORDS
from judge.ruling._guesses import Found, find_answers
from judge.ruling._window import WORDS_NEEDED
from lyric_corpus._words import word_keys

_SURE_LOG_PROBABILITY = -1.5  # of an answer that the smaller model wrote
_GARBLED_LOG_PROBABILITY = -1.2  # of one word
_NEAR = 0.45  # by sound: words that are heard again, and may be asked about
_VERY_NEAR = 0.55  # and those that may count by default
# Log-odds, as the mean of both models. A near miss falls short by about 10, and has no support.
_MOST_SHORTFALL = 4.5
_LIKELY_SUPPORT, _LEAST_SUPPORT = 8.5, 3.0  # the lift, less the shortfall
_SURELY_WORDS = 0.6  # by the probe
_CLEAR_LOG_PROBABILITY = -2.0  # for each word; what Whisper makes of a laugh or a crowd gets less
_PAUSE_S = 0.3  # sentences with less between them, in one voice, are one
_SURE_LINE, _MAYBE_LINE = 0.8, 0.65  # of the points of a perfect match


class Phrase(NamedTuple):
    """One voice, with no long pause."""

    sound: Take
    spoken: Sequence[Spoken]
    said: Said  # whose voice it is has yet to be decided
    is_clear: bool  # surely words, so that it could be a foul


class _Near(NamedTuple):
    likeness: float
    answer: int
    way: str
    words: range


class GuessReader:
    def __init__(self, ear: ChipEar, songs: Lyrics) -> None:
        self._ear, self._songs = ear, songs

    def read(self, take: Take, turn: Turn, *, may_listen_again: bool) -> tuple[list[Phrase], bool]:
        """The phrases, and whether it took the larger model."""
        if (speech := self._ear.hear(take)) is None:
            return [], False
        again = self._ear.hear_again(speech) if may_listen_again and _is_in_doubt(speech, turn.item) else None
        doubtful = list(_doubtful_guesses(speech, again, turn.item))
        heard = again if again and again.words else speech
        phrases = [self._phrase(heard, words, turn) for words in _by_voice(heard)]
        for match in doubtful:
            place = max(sum(each.said.onset_s <= match.onset_s for each in phrases) - 1, 0)
            said = phrases[place].said
            match = match if match.onset_s >= said.onset_s else replace(match, onset_s=said.onset_s)
            slips = [Match(0, match.onset_s, "maybe")] if turn.category in WITH_CLUES else []
            said = replace(said, guesses=(*said.guesses, match), giveaways=(*said.giveaways, *slips))
            phrases[place] = phrases[place]._replace(said=said)
        return [each for each in phrases if each.is_clear or each.said.guesses], again is not None

    def said(self, spoken: Sequence[Spoken], turn: Turn) -> Said:
        said = Said.of(spoken, "no", turn.item, turn.category)
        if turn.category == "Hum Along" and not said.guesses:
            return replace(said, guesses=tuple(self._lines(spoken, turn.item)))
        return said

    def _phrase(self, speech: Speech, words: range, turn: Turn) -> Phrase:
        spoken = [_spoken(speech, place) for place in words]
        is_clear = speech.wordiness(words) >= _SURELY_WORDS and (
            speech.log_probability(words) >= _CLEAR_LOG_PROBABILITY * (len(words) + 2)
        )
        said = replace(
            self.said(spoken, turn), is_garbled=_is_garbled(speech.words[words.start : words.stop])
        )
        return Phrase(speech.take.part(speech.frames(words)), spoken, said, is_clear)

    def _lines(self, spoken: Sequence[Spoken], item: Item) -> Iterator[Match]:
        """Of the item's song, sung or spoken."""
        owners = [word for word in spoken for _ in word_keys(word.text)]
        keys = [key for word in spoken for key in word_keys(word.text)]
        for found in self._songs._alignments(keys) if len(set(keys)) >= WORDS_NEEDED - 1 else ():
            same = sum(word.likeness == 1 for word in found.words)
            if same < WORDS_NEEDED - 1 or not _is_called(found.song.title, item):
                continue
            is_sure = same >= WORDS_NEEDED and (found.share >= _SURE_LINE or same > WORDS_NEEDED + 1)
            if is_sure or found.share >= _MAYBE_LINE:
                in_doubt: Sureness = "likely" if len(found.words) >= WORDS_NEEDED else "maybe"
                yield Match(0, owners[found.heard.start].start_s, "yes" if is_sure else in_doubt)


def _is_called(title: str, item: Item) -> bool:
    """The whole title, but for a note in brackets: "Jingle Bell Rock" is not "Jingle Bells"."""
    keys = word_keys(title.partition(" (")[0].partition(" - ")[0])
    return any(
        all(key in SMALL_WORDS for place, key in enumerate(keys) if place not in found.words)
        for found in find_answers(item.answers, keys)
    )


def _keys(speech: Speech) -> list[str]:
    return [word.timed.key for word in speech.words]


def _spoken(speech: Speech, place: int) -> Spoken:
    word, start_s = speech.words[place], speech.take.start / SAMPLE_RATE
    from_s, to_s = (
        round(start_s + frame / FRAMES_PER_S, 2) for frame in (word.frames.start, word.frames.stop)
    )
    return Spoken(word.timed.spelling, from_s, to_s)


def _is_in_doubt(speech: Speech, item: Item) -> bool:
    found = find_answers(item.answers, _keys(speech))
    if any(not each.is_sure or speech.log_probability(each.words) < _SURE_LOG_PROBABILITY for each in found):
        return True
    is_settled = bool(found) and item.needed == 1
    return not is_settled and (near := _nearest(speech, item)) is not None and near.likeness >= _NEAR


def _nearest(speech: Speech, item: Item) -> _Near | None:
    """The words that sound most like an answer, of those that are none."""
    keys = _keys(speech)
    taken = {place for each in find_answers(item.answers, keys) for place in each.words}
    nearest = (
        _Near(likeness(keys[start:stop], wanted), answer, way, range(start, stop))
        for answer, ways in enumerate(item.answers)
        for way in ways
        if (wanted := word_keys(way))
        for start in range(len(keys))
        for stop in range(start + max(1, len(wanted) - 1), min(start + len(wanted) + 2, len(keys)) + 1)
        if taken.isdisjoint(range(start, stop)) and not SMALL_WORDS.issuperset(keys[start:stop])
    )
    return max(nearest, key=lambda each: each.likeness, default=None)


def _doubtful_guesses(first: Speech, again: Speech | None, item: Item) -> Iterator[Match]:
    """The answer is read against the sound only where Whisper came near to it unprompted."""
    last = again if again and again.words else first
    if item.needed == 1 and find_answers(item.answers, _keys(last)):
        return
    if dropped := _answers_dropped(first, last, item):
        # The larger model overrules the smaller one only with words that it is sure of.
        for each in dropped:
            sureness: Sureness = "likely" if each.is_sure and _is_garbled(last.words) else "maybe"
            yield Match(each.answer, _spoken(first, each.words.start).start_s, sureness)
        return
    if (near := _nearest(last, item)) is None or near.likeness < _NEAR:
        return
    fits = [last.fit(near.words, near.way)]
    if last is not first and (other := _nearest(first, Item(near.way, ((near.way,),)))):
        fits.append(first.fit(other.words, near.way))
    shortfall = fmean(each.shortfall for each in fits)
    support = fmean(each.lift for each in fits) - shortfall
    if shortfall <= _MOST_SHORTFALL or support >= _LEAST_SUPPORT:
        is_likely = near.likeness >= _VERY_NEAR and (shortfall <= 0 or support >= _LIKELY_SUPPORT)
        yield Match(near.answer, _spoken(last, near.words.start).start_s, "likely" if is_likely else "maybe")


def _answers_dropped(first: Speech, last: Speech, item: Item) -> list[Found]:
    """Those that only the first hearing has, where the last has no other: one word is never two answers."""
    kept = find_answers(item.answers, _keys(last))
    taken = {frame for each in kept for frame in last.frames(each.words)}
    return [
        each
        for each in find_answers(item.answers, _keys(first))
        if all(each.answer != other.answer for other in kept)
        and median_low(first.frames(each.words)) not in taken
    ]


def _is_garbled(words: Sequence[Word]) -> bool:
    return any(word.timed.log_probability < _GARBLED_LOG_PROBABILITY for word in words)


def _by_voice(speech: Speech) -> list[range]:
    parts: list[range] = []
    for sentence in speech.sentences():
        if parts and _runs_on(speech, parts[-1], sentence):
            parts[-1] = range(parts[-1].start, sentence.stop)
        else:
            parts.append(sentence)
    return parts


def _runs_on(speech: Speech, one: range, other: range) -> bool:
    before, after = speech.frames(one), speech.frames(other)
    if after.start - before.stop >= _PAUSE_S * FRAMES_PER_S:
        return False
    first, second = (speaking_voice(speech.take.part(frames).samples) for frames in (before, after))
    return first is None or second is None or same_voice(second, [first]) >= 0
