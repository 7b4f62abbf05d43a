"""How the song game is listened to, and listened to again in a dispute."""

from dataclasses import replace

from judge.games.songs import _moves as moves
from judge.games.songs._state import Attempt, Game
from judge.hearing._candidates import Lyrics
from judge.hearing._whisper import Whisper
from judge.ruling._ruling import BEST_FIRST, Ruling
from judge.table._ears import Ears
from judge.table._hearing import Hearing
from judge.table._shelves import OneSong, SongbookSoFar, WithoutLesson
from judge.table._song_listener import SongListener, rule_in
from judge.table._song_voices import SongVoices
from judge.table._table import Table
from judge.table._voices import Keep


class SongHearing(Hearing):
    def __init__(
        self, table: Table[Game], ears: Ears, songs: SongbookSoFar, start: int, keep_voices: Keep | None
    ) -> None:
        self._table, self._ears, self._songs = table, ears, songs
        self._ear, self._order_ear = ears.for_singing(songs), ears.for_orders()
        self.voices = voices = SongVoices(table, keep_voices)
        self.listener = SongListener(table, self._ear, self._order_ear, voices, start)
        self._ear.warm_up()

    def use_larger(self, larger: Whisper | None) -> None:
        self._ear.larger = self._order_ear.larger = larger

    def with_evidence(self, tapped: moves.Move) -> moves.Move:
        disputed = self._table.game.disputed
        if isinstance(tapped, moves.Rehear) and tapped.named and tapped.named.lyrics and disputed:
            return replace(tapped, ruling=self._rule_again(disputed, OneSong(tapped.named)))
        return tapped

    def follow(self) -> None:
        super().follow()
        game = self._table.game
        if game.dispute and game.disputed and game.dispute.second_hearing is None:
            songs: Lyrics = self._songs
            if game.disputed.vouched_for:
                songs = WithoutLesson(self._songs, game.disputed.ruling.heard)
            ruling = self._rule_again(game.disputed, songs) or game.disputed.ruling
            self._table.make(moves.Rehear(game.disputed.id, ruling, at_s=game.now_s))

    def _rule_again(self, attempt: Attempt, lyrics: Lyrics) -> Ruling | None:
        """With the larger model where there is one, and against the songs that were unused at the time."""
        game, take = self._table.game, self._table.takes.of(attempt.id)
        if take is None:
            return None
        contest = game.contest_of(attempt.id)
        then = replace(contest.before or game, rules=game.rules)
        then = replace(then, ledger=tuple(used for used in then.ledger if used.attempt != attempt.id))
        ear = self._ears.for_singing(lyrics)
        ear.larger = self._ear.larger
        evidence = [each for heard in ear.hear(take) for each in ear.hear_again(heard) or heard.attempts]
        # One take can hold the songs of two singers, and only one of them is in dispute.
        onset_s = attempt.ruling.onset_s or 0.0
        nearest_s = min(
            (each.onset_s for each in evidence), key=lambda at_s: abs(at_s - onset_s), default=None
        )
        rulings = [rule_in(then, contest.wanted, each) for each in evidence if each.onset_s == nearest_s]
        return min(rulings, key=lambda ruling: BEST_FIRST.index(ruling.ruling), default=None)
