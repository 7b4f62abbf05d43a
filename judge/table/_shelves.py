"""Parts of a songbook to match a take with."""

from collections.abc import Sequence
from dataclasses import dataclass

from judge.table._teacher import is_taught_line
from lyric_corpus._align import Alignment, align
from lyric_corpus._song import Song
from lyric_corpus._songbook import Songbook


@dataclass
class SongbookSoFar:
    """Songs arrive while a game is played. Its replay must not know them any sooner."""

    songbook: Songbook
    newest_id: int | None = None  # None is the whole songbook

    def __len__(self) -> int:
        return 0 if self.newest_id == 0 else len(self.songbook)

    def _alignments(self, keys: Sequence[str]) -> list[Alignment]:
        found = self.songbook._alignments(keys)
        return [each for each in found if self.newest_id is None or (each.song.id or 0) <= self.newest_id]


@dataclass(frozen=True)
class WithoutLesson:
    """A line that a take taught the songbook is no evidence for that take."""

    songs: SongbookSoFar
    line: str

    def __len__(self) -> int:
        return len(self.songs)

    def _alignments(self, keys: Sequence[str]) -> list[Alignment]:
        return [each for each in self.songs._alignments(keys) if not is_taught_line(each.song, self.line)]


@dataclass(frozen=True)
class OneSong:
    song: Song

    def __len__(self) -> int:
        return 1

    def _alignments(self, keys: Sequence[str]) -> list[Alignment]:
        return list(filter(None, [align(keys, self.song)]))
