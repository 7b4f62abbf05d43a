"""The product, as the benchmark runs it."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks import large_songbook
from benchmarks.cases import Case, Clip
from benchmarks.evaluation_set import CORPUS, HELD_OUT
from judge.audio._recording import Recording
from judge.hearing._ear import Ear
from judge.hearing._manner import Probe
from judge.hearing._whisper import Whisper
from judge.table._ears import FIRST_MODEL, SECOND_MODEL
from judge.table._referee import Referee
from judge.table._terms import DEADLINE_S, Terms
from lyric_corpus import Songbook, read_songs
from lyric_corpus._names import title_key
from lyric_corpus._titles import by_names

_SOUNDS_IN_A_CLIP = 50  # so that none is heard again for another trigger word


class Product:
    def __init__(self, scratch: Path, engine: str, songs: int | None = None) -> None:
        self._songbook = Songbook(scratch / "songbook.sqlite")
        self._whispers = Whisper(FIRST_MODEL, engine), Whisper(SECOND_MODEL, engine)
        self._songbook.add(large_songbook.songs(songs) if songs else read_songs(CORPUS))

    def forget(self) -> None:
        for whisper in self._whispers:
            whisper.recent = deque(maxlen=_SOUNDS_IN_A_CLIP)

    def rule(self, clip: Clip, case: Case) -> dict[str, Any]:
        with self.referee(clip, case) as referee:
            return referee.listen(Recording(clip.samples)).to_dict()

    @contextmanager
    def referee(self, clip: Clip, case: Case) -> Iterator[Referee]:
        first, second = self._whispers
        ear = Ear(self._songbook, first, Probe.load(HELD_OUT / f"fold-{clip.take.fold}.json"), second)
        with self._without(case.removed):
            yield Referee(ear, Terms.parse(self._songbook, case.word, DEADLINE_S, (), case.strictness))

    @contextmanager
    def _without(self, titles: tuple[str, ...]) -> Iterator[None]:
        with self._songbook._writing() as db:
            for song in by_names(db, set(map(title_key, titles))):
                if song.id and song.title in titles:
                    self._songbook._delete(song.id)
            yield
            db.rollback()
