"""One game, played live: its table, its pipeline, its voice and its files."""

import math
import queue
import secrets
from collections import deque
from collections.abc import Callable, Collection, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from judge._errors import InputError
from judge.audio._chunks import SAMPLE_RATE, Samples
from judge.audio._live import LiveSource
from judge.audio._page_microphone import BROWSER
from judge.games import _moves as moves
from judge.games._refusal import RefusedError
from judge.table._announcer import Announcer
from judge.table._ears import Ears
from judge.table._either_game import Game, Setup, SongGame, is_over, sides_of
from judge.table._kinds import begin
from judge.table._pipeline import Pipeline
from judge.table._record import Conditions, Recorder, Sitting
from judge.table._saved_game import SavedGame
from judge.table._settings import Settings
from judge.table._table import Table, Update
from judge.table._takes import KeptTakes
from judge.table._teacher import Teacher
from judge.table._voice_store import VoiceKeeper
from judge.table._voices import KnownVoices, Lesson
from lyric_corpus import Songbook

_LOOK_EVERY = SAMPLE_RATE  # at the songbook and the models, for what has arrived
_CAUGHT_UP_S = 0.2
_THINKING_S = 0.7  # hearing that is this far behind is worth a word
_UNPLUGGED = "The microphone has gone. Plug it in again, and I'll go on."
_NO_PAGE = "I can't hear. Let the table's page use the microphone, and I'll go on."
STALE = "The game had moved on, so that changed nothing."


@dataclass(frozen=True)
class _Tap:
    move: moves.Move
    position: int
    seen: str | None
    reply: Callable[[str], None] | None


class LiveGame:
    """`tap` is for any thread. The rest belongs to the one that reads the source."""

    def __init__(
        self,
        game: SavedGame | Setup,
        source: LiveSource,
        heard: int,
        *,
        ears: Ears,
        songbook: Songbook,
        settings: Callable[[], Settings],
        record: bool,
    ) -> None:
        """A bare `Setup` is practice, and is not saved. `heard` is how much of the source came before."""
        self._source = source
        self._closing = ExitStack()
        self.saved = game if isinstance(game, SavedGame) else None
        self.table = self._lay_table(game, songbook)
        start = math.ceil(self.table.game.now_s) * SAMPLE_RATE
        self._ahead = start - heard
        self._taps: queue.SimpleQueue[_Tap] = queue.SimpleQueue()
        self._due: deque[_Tap] = deque()
        self._conditions: Conditions | None = None
        self._paused_for_microphone = False
        self.moment = secrets.token_hex(4)  # changes whenever something happens
        self._is_casting_ballot = self._is_closed = False
        self.has_heard_it_all = source.ended_s is not None  # of a recording

        recorder = None
        if self.saved and (record or self.saved.is_recorded):
            recorder = Recorder(
                self.saved.folder, Sitting(start, self.saved.move_count, ears.engine, ears.model)
            )
            self._closing.callback(recorder.close)
        self._keeper: VoiceKeeper | None = None  # a recording starts with no voices, and leaves none
        self._pipeline = Pipeline(self.table, ears, songbook, start, recorder, self._keep_voices)
        self.announcer = Announcer(
            self.table, source, self.now_s, settings, self.tap, lambda: self._pipeline.is_singer_finishing
        )
        self._closing.callback(self.announcer.close)
        self.announcer.start()

    def now_s(self) -> float:
        """The live position in the game's sound."""
        return self._live_position() / SAMPLE_RATE

    @property
    def behind_s(self) -> float:
        """How much sound is waiting to be heard."""
        return self.now_s() - self._pipeline.position / SAMPLE_RATE

    @property
    def is_thinking(self) -> bool:
        return self.behind_s > _THINKING_S

    @property
    def words(self) -> str:
        """What is being sung or said just now."""
        return self._pipeline.words

    @property
    def unheard(self) -> list[str]:
        """The players whose voices have not been learned today."""
        return [person.name for person in self._pipeline.voices.people if not person.is_from_today]

    def tap(
        self, move: moves.Move, seen: str | None = None, reply: Callable[[str], None] | None = None
    ) -> None:
        """`seen` is the `moment` that was on the screen. `reply` gets the refusal, empty for a success."""
        self._taps.put(_Tap(move, self._live_position(), seen, reply))
        if self._is_closed and reply:
            reply(STALE)

    def open(self, watcher: Callable[[Update], None], *, attended: bool) -> None:
        story = self.saved.story if self.saved else self.table.history.events
        watcher(Update(self.table.game, story))
        is_resumed = self.saved is not None and self.saved.move_count > 0
        self.announcer.watch(Update(self.table.game, story[-1:] if is_resumed else story))
        self.table.watchers += [self._note_moment, watcher, self.announcer.watch]
        self._keeper = VoiceKeeper() if attended else None
        self._pipeline.give(KnownVoices())
        self._look_around()
        if is_resumed or self.table.game.attended != attended:
            self._pipeline.give(moves.Reopen(attended))

    def hear(self, chunk: Samples) -> None:
        self._mind_the_source()
        for block in self._pipeline.blocks(chunk):
            self._pipeline.hear(block)
            if self._pipeline.position % _LOOK_EVERY == 0:
                self._look_around()
            self._make_taps()
        if self.behind_s < _CAUGHT_UP_S:
            self._pipeline.use_spare_time()

    def close(self) -> None:
        self._is_closed = True
        self._closing.close()
        for tap in self._waiting_taps():
            if tap.reply:
                tap.reply(STALE)

    def _live_position(self) -> int:
        """In samples, as the rules count: a sum of seconds can fall just short of the moment it means."""
        return round(self._source.now_s * SAMPLE_RATE) + self._ahead

    def _lay_table(self, game: SavedGame | Setup, songbook: Songbook) -> Table[Game]:
        if not isinstance(game, SavedGame):
            return Table(begin(game), KeptTakes(Path(self._closing.enter_context(TemporaryDirectory()))))
        table = Table(game.history, game.takes, game.append)
        if isinstance(table.game, SongGame):
            table.watchers.append(Teacher(songbook, table.game).watch)
        self._closing.callback(lambda: game.close(finished=is_over(table.game)))
        return table

    def _make_taps(self) -> None:
        """Each waits until the sound before it has been heard."""
        while self._waiting_taps() and self._due[0].position <= self._pipeline.position:
            tap = self._due.popleft()
            refusal = self._refusal(tap) if tap.reply else ""
            if not refusal:
                self._is_casting_ballot = isinstance(tap.move, moves.Ballot)
                self._pipeline.give(tap.move)
                self._is_casting_ballot = False
            if tap.reply:
                tap.reply(refusal)

    def _waiting_taps(self) -> deque[_Tap]:
        while not self._taps.empty():
            self._due.append(self._taps.get())
        return self._due

    def _refusal(self, tap: _Tap) -> str:
        if tap.seen not in (None, self.moment):
            return STALE
        try:
            after = self.table.history.after(tap.move).game
        except (RefusedError, InputError) as refusal:
            return str(refusal)
        is_repeated = isinstance(tap.move, moves.Ballot) and after.dispute == self.table.game.dispute
        return "That vote is counted already." if is_repeated else ""

    def _note_moment(self, update: Update) -> None:
        """A ballot leaves it as it is, because sides vote at the same time."""
        if update.events and not (self._is_casting_ballot and update.game.dispute):
            self.moment = secrets.token_hex(4)

    def _look_around(self) -> None:
        if (conditions := self._pipeline.conditions()) != self._conditions:
            self._conditions = conditions
            self._pipeline.give(conditions)
        names = [name for side in sides_of(self.table.game) for name in side.people]
        if self._keeper and (known := self._keeper.news(names)) and known != self._pipeline.voices.known:
            self._pipeline.give(known)

    def _keep_voices(self, lessons: Sequence[Lesson], withdrawn: Collection[str]) -> None:
        if self._keeper:
            self._keeper.keep(lessons, withdrawn)

    def _mind_the_source(self) -> None:
        source, game = self._source, self.table.game
        if not source.is_connected and not game.is_paused and not self._paused_for_microphone:
            self._paused_for_microphone = True
            self._pipeline.give(moves.Pause())
            self.table.answer(_NO_PAGE if source.name == BROWSER else _UNPLUGGED)
        elif source.is_connected and self._paused_for_microphone:
            self._paused_for_microphone = False
            if game.is_paused:
                self._pipeline.give(moves.Resume())
        if source.ended_s is not None and not self.has_heard_it_all:
            if not game.attended:
                self._pipeline.give(moves.TakeDefaults())
            self.has_heard_it_all = True
