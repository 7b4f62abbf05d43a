"""The words that Whisper really heard: none that it imagined, and none left out."""

from collections.abc import Sequence
from itertools import dropwhile, pairwise, takewhile

from judge.audio._frames import frames_in
from judge.audio._takes import Take
from judge.hearing._voice import Voice
from judge.hearing._whisper import Encoded, TimedWord, Whisper, written
from judge.ruling._window import WORDS_NEEDED

LEAD_IN_S = 0.15  # kept before a phrase, for a soft first consonant
FAINT_S = 0.16  # a word with less sound left for it was cut off, and leaves no room for another

_FILLERS = frozenset(("um", "umm", "uh", "uhh", "uhm", "er", "erm", "ahem", "hm", "hmm", "mm", "mmm"))
# Whisper likes to finish a line that the singer did not. Such words get next to none of the sound.
_IMAGINED_S = 0.06
_OWN_SOUND_S = 0.4  # a word with this much sound before a pause does not lie after the pause
_SYLLABLE_S = 0.3  # of voicing; a breath or an echo has less
_LINE_S = 1.0  # the least sound in which a few words can be sung
_REPEAT_SHARE = 0.42  # a real repeat has about half of the sound


def transcript(whisper: Whisper, encoded: Encoded, voice: Voice) -> list[TimedWord]:
    return _real_words(whisper.transcribe(encoded), voice)


def fuller_transcript(
    whisper: Whisper, encoded: Encoded, take: Take, voice: Voice, words: Sequence[TimedWord]
) -> list[TimedWord] | None:
    """Whisper may stop at a breath, or write a repeated line once. Hearing the parts apart shows it."""

    def alone(start: int, stop: int) -> list[TimedWord]:
        part = take.part(range(start, stop))
        return transcript(whisper, whisper.encode(part.samples), Voice(part.samples))

    cut = _unread_from(voice, words[-1]) if words else None
    if cut is None and 0 < len(words) < WORDS_NEEDED:
        cut = _middle_pause(voice)
    if cut is None or not (rest := alone(cut, len(voice.levels))):
        return None
    first = alone(0, cut)
    if len(first) + len(rest) <= len(words):
        return None
    return _real_words(whisper.fit(encoded, ", ".join(filter(None, map(written, (first, rest))))), voice)


def without_echo(words: list[TimedWord], voice: Voice) -> list[TimedWord]:
    """Whisper may write a short take twice. Unlike a real repeat, the copy gets little of the sound."""
    half = len(words) // 2
    keys = [word.key for word in words]
    if half < 2 or keys[:half] != keys[half:]:
        return words
    is_repeat = voice.frames_left(words[half].frames.start) >= _REPEAT_SHARE * voice.frames_left(0)
    return words if is_repeat else words[:half]


def _real_words(words: Sequence[TimedWord], voice: Voice) -> list[TimedWord]:
    def has_sound(word: TimedWord) -> bool:
        return voice.frames_left(word.frames.start) >= frames_in(
            _IMAGINED_S if word is words[-1] else FAINT_S
        )

    return list(dropwhile(lambda word: word.key in _FILLERS, takewhile(has_sound, words)))


def _unread_from(voice: Voice, last: TimedWord) -> int | None:
    """Where the phrases begin that come after the last word."""
    for phrase in voice.phrases[1:]:
        if voice.audible[last.frames.start : phrase.start].sum() >= frames_in(_OWN_SOUND_S):
            is_voice = (voice.voiced & voice.audible)[phrase.start :].sum() >= frames_in(_SYLLABLE_S)
            return phrase.start - frames_in(LEAD_IN_S) if is_voice else None
    return None


def _middle_pause(voice: Voice) -> int | None:
    """The pause that parts the sound most evenly, if there is room for a line on each side."""

    def shorter_side(cut: int) -> int:
        return min(voice.frames_left(cut), voice.frames_left(0) - voice.frames_left(cut))

    pauses = [(one.stop + other.start) // 2 for one, other in pairwise(voice.phrases)]
    return max(
        (cut for cut in pauses if shorter_side(cut) >= frames_in(_LINE_S)), key=shorter_side, default=None
    )
