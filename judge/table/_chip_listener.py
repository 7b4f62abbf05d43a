"""Turns the sound of a room into the chip game's moves."""

from dataclasses import replace
from typing import NamedTuple

from judge.audio._chunks import SAMPLE_RATE, Samples
from judge.audio._takes import BLOCK_SAMPLES, Patience, Take
from judge.games.chips import _moves as moves
from judge.games.chips._attempts import listens_at
from judge.games.chips._said import Said, Spoken
from judge.games.chips._state import Game
from judge.games.chips._turn import Turn
from judge.hearing._candidates import Lyrics
from judge.hearing._chip_ear import ChipEar
from judge.hearing._order_ear import OrderEar
from judge.hearing._orders import CHIP_MENU, Order
from judge.hearing._speaking_voice import speaking_voice
from judge.table._base_listener import BaseListener
from judge.table._clue_giver import ClueGiver
from judge.table._guess_reader import GuessReader, Phrase
from judge.table._table import Table
from judge.table._voices import Voices

# A take's length counts the second of quiet before it.
_FOR_GUESSES = Patience(pause_s=0.2, hurry_after_s=3.5, hurried_pause_s=0.1, longest_s=4.5, cut_within_s=2)
_WHEN_BEHIND = Patience(pause_s=0.5, hurry_after_s=4.0, hurried_pause_s=0.2, longest_s=6.0, cut_within_s=2)
_FOR_ORDERS = Patience(pause_s=0.5, hurry_after_s=4.0, hurried_pause_s=0.3, longest_s=8.0)
_RUNS_ON_S, _LINE_RUNS_ON_S = 0.7, 1.5  # the longest pause within an answer, and within a line of a song
_MOST_WORDS_BEFORE = 10
_LEAST_BESIDE_AN_ORDER_S = 0.9  # less is the end of its last vowel, which Whisper takes for a word
# The backlog is reckoned from what a laptop needs, and never from this machine's clock, which a replay lacks.
_HEARING_S, _SECOND_HEARING_S = 0.4, 1.2
_MOST_BEHIND_S = 2.5


class _Earlier(NamedTuple):
    """The last words, which the next take may carry on."""

    prompt: str
    spoken: tuple[Spoken, ...]
    onset_s: float  # of the last phrase
    until_s: float


class ChipListener(BaseListener[Game]):
    _commands = moves.BY_WORD
    words = ""  # guesses are shown once they are moves, and a caption could show the other team a clue
    is_singer_finishing = False

    def __init__(
        self, table: Table[Game], ear: ChipEar, order_ear: OrderEar, songs: Lyrics, voices: Voices, start: int
    ) -> None:
        super().__init__(table, order_ear, start)
        self._reader, self._voices = GuessReader(ear, songs), voices
        self._giver = ClueGiver()
        self._take: Take | None = None  # the one being heard
        self._has_orders = False  # that take
        self._held: Take | None = None  # it sounded like "Judge", and the rest of an order may follow
        self._earlier: _Earlier | None = None
        self._busy_until_s = 0.0

    def hear(self, block: Samples) -> None:
        self._feed(block)
        self._catch_up(self._detector.settled)

    def use_spare_time(self) -> None:
        """There is none: a take is heard as soon as it pauses."""

    @property
    def _behind_s(self) -> float:
        return max(self._busy_until_s - self.position / SAMPLE_RATE, 0.0)

    def _patience(self) -> Patience:
        if self._table.game.buzzer_s is None or self._table.game.is_held:
            return _FOR_ORDERS
        return _WHEN_BEHIND if self._behind_s > _MOST_BEHIND_S else _FOR_GUESSES

    def _consider(self, take: Take) -> None:
        self._catch_up(take.start)
        self._take = take
        rest = self._obey_orders_in(take)
        if (wake_word := self._order_ear.pending_since) is None or wake_word < rest.start:
            self._hand_in()
            self._listen_for_play(rest)
        else:
            self._hand_in()
            self._listen_for_play(rest.between(rest.start, wake_word))
            self._held = rest.between(wake_word - BLOCK_SAMPLES, rest.end)

    def _orders_in(self, take: Take, order_ear: OrderEar) -> list[Order]:
        orders = order_ear.hear(take, CHIP_MENU._replace(awaits_go=self._table.game.phase == "ready"))
        if self._table.game.buzzer_s is not None and not self._table.game.is_held:
            orders = [each for each in orders if each.kind == "command"]  # or "Judge" was a guess
        if orders and self._held and orders[0].start < self._held.end:
            self._take, self._held = self._held.followed_by(take), None
        self._has_orders = bool(orders)
        return orders

    def _obey(self, order: Order) -> None:
        before = self._table.game
        if order.text == "resume" and before.phase == "ready" and not before.is_held:  # "Judge, go ahead"
            order = replace(order, text="go")
        super()._obey(order)
        turn = self._table.game.played
        if order.text == "go" and self._take and turn and self._table.game is not before:
            self._giver.said_go(turn, speaking_voice(self._take.between(order.start, order.end).samples))

    def _catch_up(self, position: int) -> None:
        """No take begins before this position."""
        self._order_ear.settle(position)
        if self._order_ear.pending_since is None:
            self._hand_in()
        until_s = self._ordered_until_s(position)
        if (earlier := self._earlier) and until_s < earlier.until_s:
            until_s = min(until_s, earlier.onset_s)
        self._run_clocks(until_s)

    def _hand_in(self) -> None:
        held, self._held = self._held, None
        if held:
            self._listen_for_play(held)

    def _has_opened_a_clock(self, before: Game) -> bool:
        return self._table.game.phase == "steal" and before.phase != "steal"

    def _listen_for_play(self, take: Take) -> None:
        moments_s = (at / SAMPLE_RATE for at in range(take.start, take.end, BLOCK_SAMPLES))
        turn = next(filter(None, (listens_at(self._table.game, each) for each in moments_s)), None)
        is_a_margin = self._has_orders and len(take.samples) < _LEAST_BESIDE_AN_ORDER_S * SAMPLE_RATE
        if turn is None or is_a_margin:
            return
        phrases, took_two = self._reader.read(take, turn, may_listen_again=self._behind_s <= _MOST_BEHIND_S)
        work_s = _HEARING_S + _SECOND_HEARING_S * took_two
        self._busy_until_s = self.position / SAMPLE_RATE + self._behind_s + work_s
        for phrase in phrases:
            self._tell(phrase, turn, take)

    def _tell(self, phrase: Phrase, turn: Turn, take: Take) -> None:
        said = self._with_earlier_words(phrase, turn)
        self._run_clocks(said.onset_s)
        if phrase.is_clear and said.words and turn.category != "Big Question":
            voice = speaking_voice(phrase.sound.samples)
            said = replace(said, by_giver=self._giver.place(turn, said, voice, self._voices.people))
        before = self._table.game.played
        self._make(moves.Hear((said,), turn.item.prompt, at_s=phrase.sound.end / SAMPLE_RATE))
        known = {each.id for each in before.attempts} if before else set()
        for attempt in played.attempts if (played := self._table.game.played) else ():
            if attempt.id not in known:
                self._table.takes.keep(attempt.id, take)

    def _with_earlier_words(self, phrase: Phrase, turn: Turn) -> Said:
        """An answer may have a pause in it: "Statue of... Liberty"."""
        said, earlier = phrase.said, self._earlier
        runs_on = earlier and earlier.prompt == turn.item.prompt and said.onset_s < earlier.until_s
        before = earlier.spoken if earlier and runs_on else ()
        spoken = (*before, *phrase.spoken)
        until_s = spoken[-1].end_s + (_LINE_RUNS_ON_S if turn.category == "Hum Along" else _RUNS_ON_S)
        self._earlier = _Earlier(turn.item.prompt, spoken[-_MOST_WORDS_BEFORE:], said.onset_s, until_s)
        if not before:
            return said
        apart = (*self._reader.said(before, turn).guesses, *said.guesses)
        had = {(each.answer, sureness) for each in apart for sureness in (each.sureness, "maybe", "likely")}
        new = [
            each
            for each in self._reader.said(spoken, turn).guesses
            if (each.answer, each.sureness) not in had
        ]
        onset_s = min([said.onset_s, *(each.onset_s for each in new)])
        return replace(said, onset_s=onset_s, guesses=(*new, *said.guesses))
