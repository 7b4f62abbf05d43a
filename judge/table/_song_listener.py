"""Turns the sound of a room into the song game's moves."""

from copy import copy
from dataclasses import replace
from types import MappingProxyType

from judge.audio._chunks import SAMPLE_RATE, Samples
from judge.audio._takes import LONGEST_TAKE_S, Patience, Take
from judge.games.songs import _moves as moves
from judge.games.songs._attempts import attempt_id, ledger_for, listens_at
from judge.games.songs._state import Game, Naming, Picking
from judge.hearing._ear import Ear
from judge.hearing._order_ear import OrderEar
from judge.hearing._orders import Menu, Order
from judge.ruling._evidence import Evidence
from judge.ruling._rules import LIKELY_SUNG
from judge.ruling._ruling import Ruling
from judge.ruling._trigger import TriggerWord
from judge.ruling._wanted import Wanted
from judge.ruling._window import is_the_song
from judge.table._attempts import Attempt, Attempts, rank
from judge.table._base_listener import BaseListener
from judge.table._growing_take import GrowingTake
from judge.table._song_voices import SongVoices
from judge.table._table import Table

_FOR_SINGING = Patience(pause_s=1.0, hurry_after_s=9.0, hurried_pause_s=0.4, longest_s=15.0)
_FOR_SPEECH = Patience(pause_s=0.7, hurry_after_s=4.0, hurried_pause_s=0.3, longest_s=8.0)
_LEAST_SINGING_S = 0.8  # what is left of a take beside an order is mostly its margin
_LEAST_SPEECH_S = 0.8  # a short name, and the margin after it
_LEAST_WORDS = 2  # a laugh or a groan can pass for one sung word
_SUNG_WITH_NO_OTHER_SIGN = 0.5  # neither a known song nor the word; lively talk gets a third


def rule_in(game: Game, wanted: Wanted, evidence: Evidence) -> Ruling:
    rules = game.rules
    return wanted.rule(
        evidence,
        ledger_for(game),
        other_forms_count=rules.other_forms_count,
        speech_counts=rules.speech_counts,
        strictness=rules.strictness,
    )


class SongListener(BaseListener[Game]):
    _commands = MappingProxyType({**moves.BY_WORD, "card": moves.PlayCard, "roll": moves.Roll})

    def __init__(
        self, table: Table[Game], ear: Ear, order_ear: OrderEar, voices: SongVoices, start: int
    ) -> None:
        super().__init__(table, order_ear, start)
        self._voices = voices
        self._wanted = Wanted(())
        self._attempts = Attempts(
            ear, lambda evidence: rule_in(table.game, self._wanted, evidence), many_singers=True
        )
        self._growing = GrowingTake(self._detector, ear)
        self._ruled_early: Attempt | None = None  # its singer has yet to stop

    @property
    def words(self) -> str:
        """What is being sung just now."""
        return "" if self._ruled_early else self._growing.words

    @property
    def is_singer_finishing(self) -> bool:
        """One who has been ruled on already."""
        return self._ruled_early is not None

    @property
    def _is_race_on(self) -> bool:
        return self._table.game.buzzer_s is not None and not self._table.game.is_held

    def hear(self, block: Samples) -> None:
        self._feed(block)
        if self._ruled_early and self._detector.settled >= self._ruled_early.take.end:
            self._ruled_early = None  # the floor rose over the rest of it
        self._catch_up(self._detector.settled)
        if self._is_race_on and not self._ruled_early:
            self._rule_early()

    def use_spare_time(self) -> None:
        """For a live source that has nothing more to give yet. It changes no move."""
        if self._is_race_on and not self._ruled_early:
            self._growing.rehearse(self._attempts)
            self._growing.caption()

    def _patience(self) -> Patience:
        """Talk that runs into a song uses up none of the singer's."""
        if not (self._is_race_on or self._ruled_early):
            return _FOR_SPEECH
        talk_s = min(self._growing.talk_s, LONGEST_TAKE_S - _FOR_SINGING.longest_s)
        return _FOR_SINGING._replace(
            hurry_after_s=_FOR_SINGING.hurry_after_s + talk_s, longest_s=_FOR_SINGING.longest_s + talk_s
        )

    def _rule_early(self) -> None:
        self._follow_the_contest()
        ended = self._growing.glance(self._attempts, [TriggerWord(word) for word in self._wanted.words])
        if ended is None or not (good := self._good_in_time(ended)):
            return
        # An order in the same breath may change what is wanted, so it must be obeyed first.
        take, order_ear = self._detector.so_far(), copy(self._order_ear)
        if take and not self._orders_in(take, order_ear) and order_ear.pending_since is None:
            self._attempts, self._ruled_early = ended, good
            self._hand_in()

    def _consider(self, take: Take) -> None:
        self._catch_up(take.start)
        take = self._obey_orders_in(take)
        if (sung_until := self._listen_for_play(take)) is not None:
            # Whisper loses its place in singing, so what is said on the heels of a song is heard by itself.
            rest = take.between(sung_until, take.end)
            if len(rest.samples) >= _LEAST_SPEECH_S * SAMPLE_RATE:
                self._obey_orders_in(rest)
        self._ruled_early = None

    def _orders_in(self, take: Take, order_ear: OrderEar) -> list[Order]:
        game = self._table.game
        sides = [pawn.side for pawn in game.playing]
        return order_ear.hear(
            take,
            Menu((*(side.name for side in sides), *(member for side in sides for member in side.members))),
            asking_who=isinstance(game.phase, Naming | Picking) and not game.is_held,
            correcting=game.buzzer_s is not None and game.contest.kind == "race",
        )

    def _listen_for_play(self, take: Take) -> int | None:
        """Gives the position at which the singing in it ends."""
        game = self._table.game
        if (early := self._ruled_early) and take.end > early.take.start:
            self._ruled_early = None
            return self._hear_out(early, take)
        is_expected = listens_at(game, take.start / SAMPLE_RATE) or self._attempts.unfinished(take.start)
        if not is_expected or not game.contests or len(take.samples) < _LEAST_SINGING_S * SAMPLE_RATE:
            return None
        self._follow_the_contest()
        self._attempts.consider(take)
        ends = [each.take.end for each in self._attempts.heard if each.sung and each.take.end > take.start]
        # A late singer is heard to the end, or the line after a breath would pass for the proof.
        if self._good_in_time(self._attempts):
            self._hand_in()
        return max(ends, default=None)

    def _hear_out(self, early: Attempt, take: Take) -> int:
        """The ruling stands. But the table may want to hear it all, and someone else may have sung too."""
        heard = self._attempts.attempts_in(take)
        others = [each for each in heard if each.evidence.onset_s * SAMPLE_RATE >= early.take.end]
        own_end = max(
            [early.take.end, *(each.take.end for each in heard if each.sung and each not in others)]
        )
        whole = early.take.followed_by(take.between(early.take.end, own_end))
        self._table.takes.keep(attempt_id(early.ruling), whole)
        at_s = (self.position if self._table.game.attended else own_end) / SAMPLE_RATE
        if recognition := self._voices.heard_out(attempt_id(early.ruling), at_s):
            self._table.make(recognition)
        self._table.make(moves.Shown(at_s=at_s))
        self._attempts.heard += others
        return max([own_end, *(each.take.end for each in others if each.sung)])

    def _follow_the_contest(self) -> None:
        if (wanted := self._table.game.contest.wanted) != self._wanted:
            self._hand_in()
            self._wanted = wanted

    def _good_in_time(self, attempts: Attempts) -> Attempt | None:
        contest = self._table.game.contest
        good = (each for each in attempts.heard if each.ruling.ruling == "accept")
        return next(
            (each for each in good if contest.opens_s <= each.evidence.onset_s < contest.buzzer_s), None
        )

    def _catch_up(self, position: int) -> None:
        """No take begins before this position."""
        self._order_ear.settle(position)
        if not self._attempts.unfinished(position):
            self._hand_in()
        unfinished_s = [attempt.evidence.onset_s for attempt in self._attempts.heard if attempt.sung]
        self._run_clocks(min([self._ordered_until_s(position), *unfinished_s]))

    def _hand_in(self) -> None:
        heard, self._attempts.heard = self._attempts.heard, []
        # Two lines of one song share an onset, and are one attempt. The better one is ruled on.
        best_last = sorted(
            (each for each in heard if _is_an_attempt(each, self._wanted)), key=rank, reverse=True
        )
        for number, attempt in sorted({attempt_id(each.ruling): each for each in best_last}.items()):
            self._run_clocks(attempt.evidence.onset_s)
            self._table.takes.keep(number, attempt.take)
            songs = [each.song for each in attempt.evidence.candidates if is_the_song(each)]
            others = tuple(song for song in songs if song != attempt.ruling.song)
            # By the sound's own clock, like all else in a game, so that a replay gives the same ruling.
            ruling = replace(attempt.ruling, seconds=(self.position - attempt.take.end) / SAMPLE_RATE)
            sing = moves.Sing(ruling, self._wanted, others, at_s=attempt.take.end / SAMPLE_RATE)
            self._make(self._voices.told_apart(sing, will_grow=attempt is self._ruled_early))

    def _has_opened_a_clock(self, before: Game) -> bool:
        return len(self._table.game.contests) > len(before.contests)

    def _obey(self, order: Order) -> None:
        table, at_s = self._table, order.end / SAMPLE_RATE
        match order.kind, order.text:
            case "word", word:
                table.make(moves.Call(word, at_s=at_s))
            case "phrase", phrase:
                table.answer(f"One word, please. I heard “{phrase}”.")
            case "name", name:
                table.make(moves.Name(name, at_s=at_s))
            case "total", digits:
                table.make(moves.Roll(int(digits), at_s=at_s))
            case _:
                super()._obey(order)


def _is_an_attempt(attempt: Attempt, wanted: Wanted) -> bool:
    """Table talk gets no ruling. A lyric that is only spoken does, if it would have counted when sung."""
    ruling, evidence = attempt.ruling, attempt.evidence
    if ruling.song and ruling.lyric and ruling.lyric.trigger:
        return True
    if len(evidence.words) < _LEAST_WORDS:
        return False
    if ruling.song:
        return evidence.manner.sung >= LIKELY_SUNG or ruling.reason != "not_sung"
    keys = [word.key for word in evidence.words]
    is_to_the_point = not wanted.words or any(TriggerWord(word).places(keys) for word in wanted.words)
    return evidence.manner.sung >= (LIKELY_SUNG if is_to_the_point else _SUNG_WITH_NO_OTHER_SIGN)
