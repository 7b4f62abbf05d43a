"""Sets Whisper's words against the pauses in the sound, because its own times are too rough."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from judge.audio._frames import FRAMES_PER_S, frames_in, runs
from judge.hearing._clauses import Token, break_of
from judge.hearing._voice import Voice
from judge.hearing._whisper import TimedWord

_UNDER_VOICE_DB = 28.0  # a final "s" or "f" is louder than this
_OVER_ROOM_DB = 6.0  # a crowd's murmur seldom rises further
_LEAST_DIP_DB = 10.0  # the vowels of one sentence differ by less
_SHORTEST_PAUSE_S = 0.12
_BLIP_S = 0.04  # so short a sound does not end a pause
_TIMING_ERROR_S = 0.4  # Whisper ends a last word up to this much too early


@dataclass(frozen=True)
class Utterance:
    words: Sequence[TimedWord]
    tokens: Sequence[Token]
    starts: Sequence[int]  # the frame at which each word begins
    ends: Sequence[int]


def utterance(words: Sequence[TimedWord], voice: Voice) -> Utterance:
    if not words:
        return Utterance((), (), (), ())
    joints = [
        range(before, max(before, after))
        for before, after in zip(
            [0, *(word.frames.stop for word in words)],
            [0, *(word.frames.start for word in words[1:]), words[-1].frames.stop],
            strict=True,
        )
    ]
    pauses: dict[int, range] = {}
    for pause in _pauses(voice):
        distance, _, joint = min(
            (max(0, each.start - pause.stop, pause.start - each.stop), abs(each.stop - pause.start), place)
            for place, each in enumerate(joints)
        )
        if pause.start == 0:
            pauses[0] = pause
        elif distance <= frames_in(_TIMING_ERROR_S) and len(pause) > len(pauses.get(joint, ())):
            pauses[joint] = pause
    gaps = [pauses.get(place, joint) for place, joint in enumerate(joints)]
    tokens = [
        Token(word.key, break_of(word.lead, len(pauses.get(place, ())) / FRAMES_PER_S))
        for place, word in enumerate(words)
    ]
    starts = [gap.stop for gap in gaps[:-1]]
    last = len(voice.levels)
    ends = [min(last, max(start + 1, gap.start)) for start, gap in zip(starts, gaps[1:], strict=True)]
    return Utterance(words, tokens, starts, ends)


def _pauses(voice: Voice) -> list[range]:
    room_db, loud_db = np.percentile(voice.levels, [10, 90])
    quiet_db = np.clip(room_db + _OVER_ROOM_DB, loud_db - _UNDER_VOICE_DB, loud_db - _LEAST_DIP_DB)
    quiet = np.ones(len(voice.levels), bool)
    for sound in runs(voice.levels > quiet_db, bridge=1):
        quiet[sound] = len(sound) <= frames_in(_BLIP_S)
    return [pause for pause in runs(quiet) if len(pause) >= frames_in(_SHORTEST_PAUSE_S) or pause.start == 0]
