"""What the table screen fetches about a game: a take's waveform, and the evening's playlist."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from judge.audio._chunks import SAMPLE_RATE
from judge.table._party import Party
from judge.table._song_view import view_of
from judge.web import _evening

_PEAKS_PER_S = 40
# Where a cell may begin with a formula. In much of Europe a spreadsheet divides cells at semicolons.
_BEFORE_A_FORMULA = re.compile(r"(?:^|(?<=;))(?=[\s\"]*[=+\-@＝＋－＠])")


@dataclass
class Keepsakes:
    party: Party

    def routes(self) -> list[Route]:
        return [
            Route("/takes/{attempt:int}", self._waveform),
            Route("/playlist.txt", self._as_text),
            Route("/playlist.csv", self._as_csv),
        ]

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

    def _songs(self) -> Iterator[list[str]]:
        """Each on one line."""
        games = [game for game in _evening.song_games() if game.ledger]
        for number, game in enumerate(games, start=1):
            for used in view_of(game, family=self.party.settings.family).used:
                row = used.title, used.artist, used.side or "", number, used.round
                yield [" ".join(str(cell).split()) for cell in row]


def _as_plain_text(cell: str) -> str:
    return _BEFORE_A_FORMULA.sub("'", cell)


def _download(text: str, name: str, kind: str) -> Response:
    return Response(text, media_type=kind, headers={"Content-Disposition": f'attachment; filename="{name}"'})
