"""The product, as the benchmark runs it."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, cast

from benchmarks import large_songbook
from benchmarks.cases import Case, Clip
from benchmarks.evaluation_set import CORPUS, HELD_OUT
from judge.audio._chunks import Samples
from judge.audio._recording import Recording
from judge.hearing._ear import Ear
from judge.hearing._manner import Probe
from judge.hearing._whisper import Encoded, TimedWord, Whisper
from judge.table._ears import FIRST_MODEL, SECOND_MODEL
from judge.table._referee import Referee
from judge.table._terms import DEADLINE_S, Terms
from lyric_corpus import Songbook, read_songs
from lyric_corpus._names import title_key
from lyric_corpus._titles import by_names

_Result = TypeVar("_Result")


class RememberingWhisper(Whisper):
    """Saves hearing the same sound again for each trigger word. It forgets before every timed case."""

    def __init__(self, model: str, engine: str) -> None:
        super().__init__(model, engine)
        self.memory: dict[tuple[bytes, str | None], Any] = {}

    def encode(self, samples: Samples) -> Encoded:
        return self._recall(samples, None, super().encode, samples)

    def transcribe(self, encoded: Encoded) -> list[TimedWord]:
        return self._recall(encoded.states[0], None, super().transcribe, encoded)

    def fit(self, encoded: Encoded, text: str) -> list[TimedWord]:
        return self._recall(encoded.states[0], text, super().fit, encoded, text)

    def _recall(
        self, sound: Samples, text: str | None, work: Callable[..., _Result], *arguments: object
    ) -> _Result:
        key = hashlib.sha256(sound.tobytes()).digest(), text
        if key not in self.memory:
            self.memory[key] = work(*arguments)
        return cast(_Result, self.memory[key])


class Product:
    def __init__(self, scratch: Path, engine: str, songs: int | None = None) -> None:
        self._songbook = Songbook(scratch / "songbook.sqlite")
        self._whispers = RememberingWhisper(FIRST_MODEL, engine), RememberingWhisper(SECOND_MODEL, engine)
        self._songbook.add(large_songbook.songs(songs) if songs else read_songs(CORPUS))

    def forget(self) -> None:
        for whisper in self._whispers:
            whisper.memory.clear()

    def rule(self, clip: Clip, case: Case) -> dict[str, Any]:
        first, second = self._whispers
        ear = Ear(self._songbook, first, Probe.load(HELD_OUT / f"fold-{clip.take.fold}.json"), second)
        with self._without(case.removed):
            terms = Terms.parse(self._songbook, case.word, DEADLINE_S, ())
            return Referee(ear, terms).listen(Recording(clip.samples)).to_dict()

    @contextmanager
    def _without(self, titles: tuple[str, ...]) -> Iterator[None]:
        with self._songbook._writing() as db:
            for song in by_names(db, set(map(title_key, titles))):
                if song.id and song.title in titles:
                    self._songbook._delete(song.id)
            yield
            db.rollback()
