"""What the table screen fetches about a game: a take's waveform, and the evening's playlist."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from judge.audio._chunks import SAMPLE_RATE
from judge.games.songs._state import Game
from judge.table._party import Party
from judge.table._table import Update
from judge.table._view import view_of

_PEAKS_PER_S = 40
_FORMULA_MARKS = ("=", "+", "-", "@", "\t", "\r")


@dataclass
class Keepsakes:
    party: Party
    _games: dict[str, Game] = field(default_factory=dict)  # the evening's, as each last stood

    def routes(self) -> list[Route]:
        return [
            Route("/takes/{attempt:int}", self._waveform),
            Route("/playlist.txt", self._as_text),
            Route("/playlist.csv", self._as_csv),
        ]

    def watch(self, update: Update) -> None:
        if (live := self.party.live) and live.saved:
            self._games[live.saved.folder.name] = update.game

    def _waveform(self, request: Request) -> Response:
        live = self.party.live
        if (take := live.table.takes.of(request.path_params["attempt"]) if live else None) is None:
            raise HTTPException(404, "That take is not kept.")
        slices = np.array_split(np.abs(take.samples), max(1, len(take.samples) * _PEAKS_PER_S // SAMPLE_RATE))
        peaks = np.array([each.max() for each in slices], np.float64)
        heights = (peaks / max(peaks.max(), 1e-6)).round(2).tolist()
        return JSONResponse(
            {"start_s": take.start / SAMPLE_RATE, "end_s": take.end / SAMPLE_RATE, "peaks": heights}
        )

    def _as_text(self, _request: Request) -> Response:
        lines = (f"{artist} - {title}\n" if artist else f"{title}\n" for title, artist, *_ in self._songs())
        return _download("".join(lines), "playlist.txt", "text/plain")

    def _as_csv(self, _request: Request) -> Response:
        sheet = io.StringIO("\ufeff")  # without the mark, Excel misreads every accent
        sheet.seek(0, io.SEEK_END)
        rows = (map(_as_plain_text, row) for row in self._songs())
        csv.writer(sheet).writerows([("Title", "Artist", "Sung by", "Game", "Round"), *rows])
        return _download(sheet.getvalue(), "playlist.csv", "text/csv")

    def _songs(self) -> Iterator[tuple[str, str, str, str, str]]:
        for number, game in enumerate(list(self._games.values()), start=1):
            for used in view_of(game, family=self.party.settings.family).used:
                yield used.title, used.artist, used.side or "", str(number), str(used.round)


def _as_plain_text(cell: str) -> str:
    """A spreadsheet would run it as a formula."""
    return f"'{cell}" if cell.lstrip(" ").startswith(_FORMULA_MARKS) else cell


def _download(text: str, name: str, kind: str) -> Response:
    return Response(text, media_type=kind, headers={"Content-Disposition": f'attachment; filename="{name}"'})
