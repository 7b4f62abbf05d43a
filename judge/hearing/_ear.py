"""Hears a take: which parts were sung, their words, and the songs that they may come from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from judge.audio._chunks import SAMPLE_RATE
from judge.audio._frames import FRAMES_PER_S, frames_in
from judge.audio._takes import Take
from judge.hearing._candidates import Fit, Lyrics, Wording, candidate, closest, passages, untried
from judge.hearing._manner import WORDLESS, Probe, features, manner_of, sung_stretches
from judge.hearing._second_thoughts import against_silence, is_beyond_doubt, word_by_word
from judge.hearing._transcript import FAINT_S, LEAD_IN_S, fuller_transcript, transcript
from judge.hearing._voice import Voice
from judge.hearing._whisper import Encoded, TimedWord, Whisper, written
from judge.ruling._evidence import Candidate, Evidence, Manner
from judge.ruling._rules import LIKELY_SUNG
from judge.ruling._window import is_the_song, was_sung
from lyric_corpus._song import same_song
from lyric_corpus._words import split_words

_LEAST_VOICE_S = 0.2
_FALSE_START_WORDS = 3
_NOT_SUNG = 0.05  # a song's first syllables sound rather like talk, but get more
_MOST_FALSE_PHRASES = 3
_ONE_WORD_POINTS = 2.0
_WORDS_WORTH_A_SEARCH = 4


@dataclass(frozen=True, eq=False)
class Heard:
    """One stretch of a take, as one model heard it."""

    take: Take
    voice: Voice
    scores: NDArray[np.float32]  # the probe's, for each frame
    attempts: Sequence[Evidence]

    def manner(self, start: int, stop: int | None) -> Manner:
        return manner_of(self.scores[start:stop][self.voice.audible[start:stop]])


class Ear:
    def __init__(
        self, songbook: Lyrics, whisper: Whisper, probe: Probe, larger: Whisper | None = None
    ) -> None:
        self._songbook = songbook
        self._whisper = whisper
        self._probe = probe
        self.larger = larger

    def warm_up(self) -> None:
        """Loads the pronouncing dictionary, so that the first ruling does not wait for it."""
        self._songbook._alignments(["hello"])

    def hear(self, take: Take) -> Iterator[Heard]:
        """Each sung stretch of the take or, if there is none, the whole of it."""
        voice = Voice(take.samples)
        if (voice.voiced & voice.audible).sum() < frames_in(_LEAST_VOICE_S):
            return
        encoded = self._whisper.encode(take.samples)
        scores = self._probe.scores(features(voice, encoded.states))
        stretches = sung_stretches(voice, scores)
        if not stretches and (manner := manner_of(scores[voice.audible])).hummed + manner.noise >= WORDLESS:
            yield Heard(take, voice, scores, [Evidence(manner, _seconds(take, voice.onset()))])
        elif not stretches or voice.audible[stretches[0]].sum() == voice.audible.sum():
            yield self._read(take, voice, encoded)
        else:
            parts = [take.part(stretch) for stretch in stretches]
            sung = [
                self._read(part, Voice(part.samples), self._whisper.encode(part.samples)) for part in parts
            ]
            # The probe can take a soft first or last phrase for talk. If it carries the lyric on, it was not.
            whole = self._read(take, voice, encoded)
            carries_on = all(_fit(whole.attempts) >= _fit(part.attempts) + _ONE_WORD_POINTS for part in sung)
            yield from [whole] if carries_on else sung

    def glance(self, take: Take) -> Evidence | None:
        """A first guess at the last singing in a take that is still growing. No ruling may rest on it."""
        if not (sung := self._last_singing(take)):
            return None
        sound, encoded = sung
        text = self._whisper.text(encoded)
        words = tuple(split_words(text))
        keys = [word.key for word in words]
        found = self._songbook._alignments(keys) if len(keys) >= _WORDS_WORTH_A_SEARCH else []
        candidates = tuple(untried(each, keys) for each in closest(found))
        return Evidence(
            sound.manner(0, None), _seconds(sound.take, sound.voice.onset()), text, words, candidates
        )

    def caption(self, take: Take) -> str:
        """The words that are being sung, for the screen only."""
        sung = self._last_singing(take)
        return written(transcript(self._whisper, sung[1], sung[0].voice)) if sung else ""

    def _last_singing(self, take: Take) -> tuple[Heard, Encoded] | None:
        voice = Voice(take.samples)
        if (voice.voiced & voice.audible).sum() < frames_in(_LEAST_VOICE_S):
            return None
        encoded = self._whisper.encode(take.samples)
        scores = self._probe.scores(features(voice, encoded.states))
        if not (stretches := sung_stretches(voice, scores)):
            return None
        if voice.audible[: stretches[-1].start].any():
            take = take.part(stretches[-1])
            voice, encoded = Voice(take.samples), self._whisper.encode(take.samples)
            scores = self._probe.scores(features(voice, encoded.states))
        return Heard(take, voice, scores, ()), encoded

    def hear_again(self, heard: Heard) -> Sequence[Evidence]:
        """With the larger model, if there is one."""
        if self.larger is None:
            return []
        encoded = self.larger.encode(heard.take.samples)
        words = transcript(self.larger, encoded, heard.voice)
        return self._best_reading(self.larger, encoded, words, heard)

    def _read(self, take: Take, voice: Voice, encoded: Encoded) -> Heard:
        words = transcript(self._whisper, encoded, voice)
        # An "um" can pass for a note, and Whisper seldom writes it. If the words are the same without
        # the opening sound, that sound was none of them.
        for _ in range(_MOST_FALSE_PHRASES):
            if (start := _after_opening_sound(voice, words)) is None:
                break
            rest = take.part(range(start, len(voice.levels)))
            rest_voice, rest_encoded = Voice(rest.samples), self._whisper.encode(rest.samples)
            rest_words = transcript(self._whisper, rest_encoded, rest_voice)
            if len(rest_words) < len(words):
                break
            take, voice, encoded, words = rest, rest_voice, rest_encoded, rest_words
        scores = self._probe.scores(features(voice, encoded.states))
        sound = Heard(take, voice, scores, ())
        return Heard(take, voice, scores, self._best_reading(self._whisper, encoded, words, sound))

    def _best_reading(
        self, whisper: Whisper, encoded: Encoded, words: list[TimedWord], sound: Heard
    ) -> list[Evidence]:
        """The fuller transcript, unless its extra words only spoil a song."""
        fuller = fuller_transcript(whisper, encoded, sound.take, sound.voice, words)
        readings = [fuller, words] if fuller else [words]
        return max((list(self._attempts(whisper, encoded, each, sound)) for each in readings), key=_fit)

    def _attempts(
        self, whisper: Whisper, encoded: Encoded, words: list[TimedWord], sound: Heard
    ) -> Iterator[Evidence]:
        voice = sound.voice

        def fit(text: str) -> Sequence[TimedWord]:
            return words if text.strip() == written(words) else whisper.fit(encoded, text)

        def is_faint(word: TimedWord) -> bool:
            return voice.frames_left(word.frames.start) < frames_in(FAINT_S)

        previous: Evidence | None = None
        for passage in passages(self._songbook, [word.key for word in words], range(len(words))):
            earlier, heard = words[: passage.heard.start], words[passage.heard.start : passage.heard.stop]
            candidates = tuple(candidate(each, heard, earlier, fit, is_faint) for each in passage.alignments)
            if not is_beyond_doubt(candidates):
                wordings = [Wording.of(each, heard, earlier) for each in passage.alignments]
                candidates = tuple(self._on_second_thoughts(candidates, wordings, fit, whisper))
            skipped = passage.alignments[0].heard.start if candidates else 0
            if skipped:
                opening = sound.manner(heard[0].frames.start, heard[skipped].frames.start)
                is_apart = any(phrase.start == _start_of(heard[skipped], voice) for phrase in voice.phrases)
                skipped = skipped if _is_false_start(candidates[0], opening, is_apart=is_apart) else 0
            start = _start_of(heard[skipped], voice) if earlier or skipped else 0
            stop = heard[-1].frames.stop if passage.heard.stop < len(words) else None
            onset_s = _seconds(sound.take, voice.onset(start))
            if previous and previous.candidates and candidates:
                still_singing = same_song(previous.candidates[0].song, candidates[0].song)
                onset_s = previous.onset_s if still_singing else onset_s
            manner = sound.manner(start, stop)
            text = written(heard)
            empty = not candidates and not len(self._songbook)
            clarity = fmean([word.log_probability for word in heard] or [0.0])
            previous = Evidence(manner, onset_s, text, tuple(split_words(text)), candidates, empty, clarity)
            yield previous

    def _on_second_thoughts(
        self, candidates: Sequence[Candidate], wordings: Sequence[Wording], fit: Fit, whisper: Whisper
    ) -> Iterator[Candidate]:
        is_last_hearing = self.larger in (None, whisper)
        for each, wording in zip(candidates, wordings, strict=True):
            lifted = against_silence(each, wording, self._whisper.fit_to_silence)
            yield word_by_word(lifted, wording, fit) if is_last_hearing else lifted


def _fit(attempts: Sequence[Evidence]) -> float:
    """How much of a song was sung."""
    sung = (attempt for attempt in attempts if attempt.manner.sung >= LIKELY_SUNG)
    return max(
        (each.points for attempt in sung for each in attempt.candidates if is_the_song(each)), default=0.0
    )


def _after_opening_sound(voice: Voice, words: Sequence[TimedWord]) -> int | None:
    """Where the second phrase starts, if the first holds at most one word."""
    if len(words) < 2 or len(voice.phrases) < 2 or words[1].frames.start < voice.phrases[0].stop:
        return None
    phrases = [
        phrase for phrase in voice.phrases[1:] if phrase.start <= words[1].frames.start + frames_in(LEAD_IN_S)
    ]
    return phrases[-1].start - frames_in(LEAD_IN_S) if phrases else None


def _is_false_start(best: Candidate, opening: Manner, *, is_apart: bool) -> bool:
    """Whether the words before the matched lyric were no part of the song, and not just misheard."""
    unlike = best.uncovered >= _FALSE_START_WORDS or not any(map(was_sung, best.words[:_FALSE_START_WORDS]))
    return is_the_song(best) and ((is_apart and (unlike or opening.spoken > 0.5)) or opening.sung < _NOT_SUNG)


def _start_of(word: TimedWord, voice: Voice) -> int:
    """Whisper gives a word the pause before it, so a phrase that begins within it is the better guide."""
    within = [phrase.start for phrase in voice.phrases if phrase.start in word.frames]
    return within[-1] if within else word.frames.start


def _seconds(take: Take, frame: int) -> float:
    return take.start / SAMPLE_RATE + frame / FRAMES_PER_S
