"""Sound and taps in, moves out. A microphone, a recording and a recorded game all go through here."""

from collections.abc import Iterator
from dataclasses import replace

from judge.audio._chunks import SAMPLE_RATE, Samples, join
from judge.audio._takes import BLOCK_SAMPLES
from judge.audio._wav import quantised
from judge.games.songs import _moves as moves
from judge.games.songs._state import Attempt
from judge.hearing._candidates import Lyrics
from judge.ruling._ruling import Ruling
from judge.table._ears import Ears
from judge.table._listener import Listener, rule_in
from judge.table._record import Conditions, Input, Recorder
from judge.table._shelves import OneSong, SongbookSoFar, WithoutLesson
from judge.table._table import Table
from judge.table._voices import Keep, KnownVoices, Voices
from lyric_corpus import Songbook, SongbookError

_STOP_THE_CLOCK = (moves.Pause, moves.Challenge, moves.TakeDefaults)
_BEST_FIRST = ("accept", "ask", "reject")


class Pipeline:
    """It works in whole blocks, and takes taps between them, so the same input gives the same moves."""

    def __init__(
        self,
        table: Table,
        ears: Ears,
        songbook: Songbook,
        start: int = 0,
        recorder: Recorder | None = None,
        keep_voices: Keep | None = None,
    ) -> None:
        self.table = table
        self._ears, self._recorder = ears, recorder
        self._songs = SongbookSoFar(songbook)
        self._ear, self._order_ear = ears.for_singing(self._songs), ears.for_orders()
        self.voices = Voices(table, keep_voices)
        self._listener = Listener(table, self._ear, self._order_ear, self.voices, start)
        self._unread = join([])
        self._ear.warm_up()

    @property
    def position(self) -> int:
        """How much of the game's sound has been heard."""
        return self._listener.position

    @property
    def words(self) -> str:
        """What is being sung just now."""
        return self._listener.words

    @property
    def is_singer_finishing(self) -> bool:
        return self._listener.is_singer_finishing

    def use_spare_time(self) -> None:
        self._listener.use_spare_time()

    def blocks(self, chunk: Samples) -> Iterator[Samples]:
        """What `hear` takes. They are rounded as a recording of them would be."""
        self._unread = join([self._unread, chunk])
        while len(self._unread) >= BLOCK_SAMPLES:
            block, self._unread = self._unread[:BLOCK_SAMPLES], self._unread[BLOCK_SAMPLES:]
            yield quantised(block)

    def hear(self, block: Samples) -> None:
        if self._recorder:
            self._recorder.hear(block)
        self._listener.hear(block)
        self.voices.follow()
        self._listen_again()

    def give(self, given: Input) -> None:
        if self._recorder:
            self._recorder.note(self.position, given)
        if isinstance(given, Conditions):
            self._adopt(given)
            return
        if isinstance(given, KnownVoices):
            self.voices.adopt(given)
            return
        if isinstance(given, _STOP_THE_CLOCK) and self.table.allows(given):
            self._listener.cut()
        disputed = self.table.game.disputed
        if isinstance(given, moves.Rehear) and given.named and given.named.lyrics and disputed:
            given = replace(given, ruling=self._rule_again(disputed, OneSong(given.named)))
        self.table.make(replace(given, at_s=self.position / SAMPLE_RATE))
        self.voices.follow()
        self._listen_again()

    def conditions(self) -> Conditions:
        """As they are now."""
        song = self._songs.songbook._newest()
        return Conditions((song.id or 0, song.title) if song else None, self._ears.larger is not None)

    def _adopt(self, conditions: Conditions) -> None:
        self._ear.larger = self._order_ear.larger = self._ears.larger if conditions.has_larger_model else None
        song_id, title = conditions.newest_song or (0, "")
        try:
            is_same_book = not song_id or self._songs.songbook.get(song_id).title == title
        except SongbookError:  # removed since, as a taught line is by an undo
            is_same_book = self._songs.newest_id is not None
        self._songs.newest_id = song_id if is_same_book else None

    def _listen_again(self) -> None:
        game = self.table.game
        if game.dispute and game.disputed and game.dispute.second_hearing is None:
            songs: Lyrics = self._songs
            if game.disputed.vouched_for:
                songs = WithoutLesson(self._songs, game.disputed.ruling.heard)
            ruling = self._rule_again(game.disputed, songs) or game.disputed.ruling
            self.table.make(moves.Rehear(game.disputed.id, ruling, at_s=game.now_s))

    def _rule_again(self, attempt: Attempt, lyrics: Lyrics) -> Ruling | None:
        """With the larger model where there is one, and against the songs that were unused at the time."""
        game, take = self.table.game, self.table.takes.of(attempt.id)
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
        return min(rulings, key=lambda ruling: _BEST_FIRST.index(ruling.ruling), default=None)
