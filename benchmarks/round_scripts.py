"""Short games whose every round has a known right outcome."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.evaluation_set import Labelled, known_songs, seeded, takes
from benchmarks.round_stage import Stage, length_s
from judge.audio._chunks import Samples
from judge.games._house_rules import HouseRules
from judge.ruling._trigger import TriggerWord

PLAYERS = ("Ann", "David", "Lucy", "Omar")
RULES = HouseRules(board_steps=150)  # nobody reaches Finish
# A side that has moved back may or may not be at Start, as the dice fell. In five rounds that never matters.
_ROUNDS_PER_GAME = 5
PLAIN = {
    "straight": 12,
    "on_its_heels": 7,
    "after_chatter": 13,
    "just_in_time": 6,
    "unknown_song": 4,
    "proved": 5,
    "unproved": 3,
}
TROUBLED = {"wrong_song": 10, "four_words": 9, "spoken": 7, "late": 9, "reused": 10, "wrong_proof": 5}

_PROOF_GAP_S = 3.0
_JUST_IN_TIME_S = 0.4
_LONGEST_FAILURE_S = 8.0  # leaves time for a good attempt after it
_NAME_SAID_SHARE = 0.7
# Rounds that leave behind no song that another singer has sung too.
_LEAVE_NO_SONG = ("unknown_song", "unproved", "wrong_proof", "reused", "spoken")


class Due(NamedTuple):
    """A ruling that must be given."""

    reason: str
    take: Labelled
    onset_s: float
    side: str | None = None


@dataclass
class Round:
    kind: str
    word: str
    start_s: float
    word_end_s: float
    rulings: list[Due] = field(default_factory=list)
    time_ups: int = 0
    move: tuple[str, int] | None = None  # whose pawn, and 1 for forward or -1 for back
    chatter: list[tuple[str, float]] = field(default_factory=list)

    @property
    def buzzer_s(self) -> float:
        return self.word_end_s + RULES.clock_seconds


class Game(NamedTuple):
    rounds: list[Round]
    sound: Samples


def games(voices: Path, seed: int, *, espeak: bool = False) -> Iterator[Game]:
    """Half of them have digital silence between the voices, and half a faint hiss."""
    rng = seeded(f"rounds {seed}")
    kinds = list(Counter(PLAIN | TROUBLED).elements())
    while not all(
        map(_can_be_played, dealt := rng.permutation(kinds).reshape(-1, _ROUNDS_PER_GAME).tolist())
    ):
        pass
    times_used: Counter[Labelled] = Counter()
    for number, hand in enumerate(dealt):
        director = _Director(Stage(voices, rng, espeak=espeak), rng, times_used)
        for kind, following in zip(hand, [*hand[1:], None], strict=True):
            director.play(kind, will_be_reused=following == "reused")
        yield Game(director.rounds, director.stage.sound(hiss=number % 2 == 1))


def _can_be_played(hand: list[str]) -> bool:
    """A song is reused in the round after it stood, and few songs were recorded as speech too."""
    befores = [before for before, kind in pairwise(["unproved", *hand]) if kind == "reused"]
    return hand.count("spoken") <= 1 and not set(befores) & set(_LEAVE_NO_SONG)


class _Director:
    def __init__(self, stage: Stage, rng: np.random.Generator, times_used: Counter[Labelled]) -> None:
        self.stage, self._rng, self._times_used = stage, rng, times_used
        self.rounds: list[Round] = []
        self._sung: list[Labelled] = []
        self._off_start: set[str] = set()
        self._sitting_out: set[str] = set()
        self._tunesmith = PLAYERS[0]
        self._fresh: list[Labelled] = []
        self._kind, self._will_be_reused = "", False

    def play(self, kind: str, *, will_be_reused: bool) -> None:
        self._tunesmith = PLAYERS[len(self.rounds) % len(PLAYERS)]
        self._sitting_out.discard(self._tunesmith)
        self._kind, self._will_be_reused = kind, will_be_reused
        self._fresh = [
            take
            for take in known_songs()
            if not any(_same_song(take, sung) for sung in self._sung)
            and (_covers(take) or not will_be_reused)
        ]
        self.stage.wait(1.5, 4.0)
        script: Callable[[], None] = getattr(self, f"_{kind}")
        script()

    def _straight(self) -> None:
        take = self._call_for(self._fresh)
        self.stage.wait(0.8, 13.0)
        self._score(take)

    def _on_its_heels(self) -> None:
        take = self._call_for(self._fresh)
        self.stage.wait(0.15, 0.6)
        self._score(take)

    def _after_chatter(self) -> None:
        take = self._call_for(self._fresh)
        for _ in range(self._rng.integers(1, 3)):
            self._chatter()
        self.stage.wait(0.2, 2.5)
        self._score(take)

    def _just_in_time(self) -> None:
        take = self._call_for(self._fresh)
        self._chatter()
        self.stage.wait_until(self._round.buzzer_s - _JUST_IN_TIME_S)
        self._score(take)

    def _unknown_song(self) -> None:
        lines = {sung.labels["line"] for sung in self._sung}
        unknown = [take for take in takes() if take.kind == "song" and not take.labels["songs"]]
        take = self._call_for([take for take in unknown if take.labels["line"] not in lines])
        self.stage.wait(0.8, 8.0)
        self._score(take, "unknown_song")

    def _proved(self) -> None:
        take = self._call_for(self._fresh)
        self._chatter()
        self._prove(take)

    def _unproved(self) -> None:
        self._call_for(self._fresh)
        self._chatter()
        self._chatter()
        self._fail_to_prove()

    def _wrong_song(self) -> None:
        take = self._call_for(self._fresh)
        self._fail("no_trigger", self._song_without_the_word(take))
        self._score(take)

    def _four_words(self) -> None:
        cuts = [each for each in self._fresh if each.labels.get("four_words")]
        cut = self._pick(cuts)
        word = cut.labels["four_words"]["word"]
        take = self._call_for(
            [each for each in self._fresh if _same_song(each, cut) and _has(each, word)], word
        )
        self._fail("too_few_words", cut, cut.labels["four_words"]["end"])
        self._score(take)

    def _spoken(self) -> None:
        def sung_too(speech: Labelled) -> list[Labelled]:
            return [
                each for each in self._fresh if _same_song(each, speech) and _has(each, speech.labels["word"])
            ]

        speech = self._pick([each for each in takes() if each.kind == "speech" and sung_too(each)])
        take = self._call_for(sung_too(speech), speech.labels["word"])
        self._fail("not_sung", speech)
        self._score(take)

    def _late(self) -> None:
        late = self._call_for(self._fresh)
        self.stage.wait_until(self._round.buzzer_s + self._rng.uniform(0.5, 2.0))
        self._round.rulings.append(Due("late", late, self.stage.play(late)))
        proofs = [each for each in self._fresh if each is not late and _has(each, self._round.word)]
        if proofs or self._will_be_reused:
            self.stage.wait(1.5, 3.0)
            self._prove(self._pick(proofs or [late]))
        else:
            self._fail_to_prove()

    def _reused(self) -> None:
        again = self._call_for(_covers(self._sung[-1]))
        others = [each for each in self._fresh if _has(each, self._round.word)]
        self._fail("song_used", again)
        if others and self.stage.now_s < self._round.buzzer_s - 1:
            self._score(self._pick(others))
        else:
            self._fail_to_prove()

    def _wrong_proof(self) -> None:
        wrong = self._song_without_the_word(self._call_for(self._fresh))
        self.stage.wait_until(self._round.buzzer_s + _PROOF_GAP_S + self._rng.uniform(0.5, 8.0))
        self._round.rulings.append(Due("no_trigger", wrong, self.stage.play(wrong)))
        self._fail_to_prove()

    @property
    def _round(self) -> Round:
        return self.rounds[-1]

    def _pick(self, choices: Sequence[Labelled]) -> Labelled:
        """One of the least used, so that every take has its turn."""
        take = min(choices, key=lambda each: self._times_used[each] + self._rng.random())
        self._times_used[take] += 1
        return take

    def _song_without_the_word(self, right: Labelled) -> Labelled:
        trigger = TriggerWord(self._round.word, other_forms_count=True)
        short = [
            each
            for each in known_songs()
            if length_s(each) < _LONGEST_FAILURE_S and not _same_song(each, right)
        ]
        return self._pick([each for each in short if not trigger.places(each.labels["line"].lower().split())])

    def _call_for(self, choices: Sequence[Labelled], word: str | None = None) -> Labelled:
        take, start_s = self._pick(choices), self.stage.now_s
        word = word or take.labels["word"]
        self.stage.say("word", word)
        self.rounds.append(Round(self._kind, word, start_s, self.stage.now_s))
        return take

    def _chatter(self) -> None:
        self.stage.wait(0.5, 2.5)
        at_s = self.stage.now_s
        self._round.chatter.append((self.stage.chatter(), at_s))

    def _fail(self, reason: str, take: Labelled, until_s: float | None = None) -> None:
        self.stage.wait(0.3, 2.5)
        self._round.rulings.append(Due(reason, take, self.stage.play(take, until_s)))
        self.stage.wait(1.0, 4.0)

    def _score(self, take: Labelled, reason: str = "ok") -> None:
        seat = PLAYERS.index(self._tunesmith)
        racers = [name for name in (*PLAYERS[seat + 1 :], *PLAYERS[:seat]) if name not in self._sitting_out]
        is_named = self._rng.random() < _NAME_SAID_SHARE
        side = str(self._rng.choice(racers)) if is_named else racers[0]
        self._stand(Due(reason, take, self.stage.play(take), side), self._round.buzzer_s)
        if is_named:
            self.stage.wait(0.5, 3.5)
            self.stage.say("name", side)
        else:
            self.stage.wait(0.0, RULES.question_seconds)  # the next word may come before the default

    def _prove(self, take: Labelled) -> None:
        self._round.time_ups = 1
        opens_s = self._round.buzzer_s + _PROOF_GAP_S
        self.stage.wait_until(opens_s + self._rng.uniform(0.5, 10.0))
        self._stand(Due("ok", take, self.stage.play(take), self._tunesmith), opens_s + RULES.clock_seconds)

    def _stand(self, due: Due, buzzer_s: float) -> None:
        assert due.side and due.onset_s < buzzer_s, "the script has run out of time"
        self._round.rulings.append(due)
        self._round.move = due.side, 1
        self._sung.append(due.take)
        self._off_start.add(due.side)

    def _fail_to_prove(self) -> None:
        self._round.time_ups = 2
        self.stage.wait_until(self._round.buzzer_s + _PROOF_GAP_S + RULES.clock_seconds + 1)
        if self._tunesmith in self._off_start:
            self._round.move = self._tunesmith, -1
        else:
            self._sitting_out.add(self._tunesmith)


def _covers(take: Labelled) -> list[Labelled]:
    """Takes of the same song by other singers."""
    return [
        each
        for each in known_songs()
        if _same_song(each, take) and each.labels["singer"] != take.labels["singer"]
    ]


def _same_song(one: Labelled, other: Labelled) -> bool:
    return bool(set(one.labels["songs"]) & set(other.labels["songs"]))


def _has(take: Labelled, word: str) -> bool:
    return word in take.labels["line"].lower().split()
