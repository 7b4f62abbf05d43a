"""The songbook page's routes. static/table/songbook/api.js is the other side."""

import asyncio
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.routing import Route

from judge._errors import InputError
from judge.table import _browsing
from judge.table._family import masked
from judge.table._library import songs_meant
from judge.table._party import Party
from judge.table._song_names import offered_as, offers
from judge.web import _uploads
from judge.web._limits import Allowance
from judge.web._requests import Handler, body_of, route
from lyric_corpus import Song, Songbook
from lyric_corpus._cleaning import clean_name
from lyric_corpus._song import TAUGHT
from lyric_corpus._songbook import Stored
from lyric_corpus._textfile import MEGABYTE
from lyric_corpus.importing._limits import MOST_LYRIC_CHARACTERS, MOST_NAME_CHARACTERS

_PAGE = 50  # songs
_MOST_RESTORABLE = 100
_LARGEST_ID = 2**63 - 1

_Name = Annotated[str, Field(max_length=MOST_NAME_CHARACTERS)]
_Id = Annotated[int, Field(gt=0, le=_LARGEST_ID)]
_Result = TypeVar("_Result")
_Json = dict[str, Any]


class _Asked(BaseModel):
    """What an address may hold."""

    q: _Name = ""
    missing: bool = False
    before: _Id = _LARGEST_ID
    id: _Id = _LARGEST_ID


class _Named(BaseModel):
    model_config = ConfigDict(extra="forbid")
    name: _Name


class _Pasted(BaseModel):
    model_config = ConfigDict(extra="forbid")
    title: _Name
    artist: _Name = ""
    lyrics: Annotated[str, Field(max_length=MOST_LYRIC_CHARACTERS)]


def songbook_routes(party: Party) -> list[Route]:
    return _SongbookPage(party).routes()


class _SongbookPage:
    def __init__(self, party: Party) -> None:
        self._party = party
        self._uploads = _uploads.Uploads(party.library.path)
        self._removed: dict[int, Song] = {}  # kept here, since the page may have only a masked copy
        self._asking_lrclib = asyncio.Lock()
        self._reads, self._changes = Allowance(burst=100, per_s=20), Allowance(burst=30, per_s=2)

    def routes(self) -> list[Route]:
        return [
            self._route("GET", "/songs", self._list),
            self._route("GET", "/songs/titles", self._titles),
            self._route("GET", "/songs/summary", self._summary),
            self._route("POST", "/songs/named", self._add_named),
            self._route("POST", "/songs/pasted", self._add_pasted),
            self._route("POST", "/songs/files", self._add_files),
            self._route("GET", "/songs/{id:int}", self._read),
            self._route("DELETE", "/songs/{id:int}", self._remove),
            self._route("POST", "/songs/{id:int}/restore", self._restore),
        ]

    def _route(self, method: str, path: str, handle: Handler) -> Route:
        return route(method, path, handle, self._reads if method == "GET" else self._changes, self._shown)

    async def _with_songbook(self, work: Callable[[Songbook], _Result]) -> _Result:
        def errand() -> _Result:
            with Songbook(self._party.library.path) as songbook:
                return work(songbook)

        return await run_in_threadpool(errand)

    async def _titles(self, request: Request) -> list[str]:
        asked, family = _asked(request), self._party.settings.family
        return await self._with_songbook(
            lambda songbook: offers(songbook, asked.q, family=family, only_missing=asked.missing)
        )

    async def _summary(self, _request: Request) -> _Json:
        count, newest = await self._with_songbook(lambda songbook: (len(songbook), songbook._newest()))
        library = self._party.library
        return {
            "count": count,
            "newest": newest and newest.id,
            "is_fetching": library.is_fetching,
            "fetch_trouble": self._shown(library.fetch_trouble),
            "files": {"most": _uploads.MOST_FILES, "refusal": _uploads.TOO_MANY},
            "megabytes": {"most": _uploads.MOST_MEGABYTES, "refusal": _uploads.TOO_LARGE},
        }

    async def _list(self, request: Request) -> _Json:
        asked = _asked(request)

        def listed(songbook: Songbook) -> _Json:
            if text := clean_name(asked.q):
                found = _browsing.search(songbook, text, _PAGE)
                return {"songs": [self._entry(song, line) for song, line in found], "has_more": False}
            songs = _browsing.newest(songbook, _PAGE + 1, before_id=asked.before)
            return {"songs": [self._entry(song) for song in songs[:_PAGE]], "has_more": len(songs) > _PAGE}

        return await self._with_songbook(listed)

    async def _read(self, request: Request) -> _Json:
        song_id = _asked(request).id
        return await self._with_songbook(lambda songbook: self._sheet(_song(songbook, song_id)))

    async def _remove(self, request: Request) -> _Json:
        song_id = _asked(request).id

        def remove(songbook: Songbook) -> Song:
            _song(songbook, song_id)
            return songbook.remove(song_id)

        song = self._removed[song_id] = await self._with_songbook(remove)
        if len(self._removed) > _MOST_RESTORABLE:
            del self._removed[next(iter(self._removed))]
        return self._entry(song)

    async def _restore(self, request: Request) -> _Json:
        if (song := self._removed.get(_asked(request).id)) is None:
            raise HTTPException(404, "That song can no longer be put back. Add it again.")
        return await self._with_songbook(lambda songbook: self._added(*songbook._store_all([song])))

    async def _add_pasted(self, request: Request) -> _Json:
        pasted = _Pasted.model_validate_json(await _body(request))

        def add(songbook: Songbook) -> _Json:
            song = _browsing.pasted_song(pasted.title, pasted.artist, pasted.lyrics)
            return self._added(*songbook._store_all([song]))

        return await self._with_songbook(add)

    async def _add_named(self, request: Request) -> _Json:
        """Asking is the consent, as with `judge songs fetch`: the page's button says where the name goes."""
        if self._party.options.offline:
            raise HTTPException(403, "Lyrics cannot be fetched with --offline. Paste them, or add a file.")
        if not (name := clean_name(_Named.model_validate_json(await _body(request)).name)):
            raise InputError("Give the song's title, with its artist if you know it.")

        def add(songbook: Songbook) -> _Json:
            offered = offered_as(songbook, name)
            known = songs_meant(songbook, name, offered, online=False)
            if songs := known or songs_meant(songbook, name, offered, online=True):
                return self._added(Stored(songs[0], is_new=not known))
            advice = "Try “Artist - Title”, or paste the lyrics."
            raise HTTPException(404, f"LRCLIB has no lyrics for “{name}”. {advice}")

        if self._asking_lrclib.locked():
            raise HTTPException(429, "Another song is being looked up. Wait for that, and try again.")
        async with self._asking_lrclib:
            return await self._with_songbook(add)

    async def _add_files(self, request: Request) -> _Json:
        tally = await self._uploads.add(request)
        reasons = [self._shown(reason) for reason in tally.reasons]
        return asdict(replace(tally, reasons=reasons, failure=self._shown(tally.failure)))

    def _added(self, stored: Stored) -> _Json:
        return {"song": self._sheet(stored.song), "is_new": stored.is_new}

    def _sheet(self, song: Song) -> _Json:
        lyrics = "\n".join(map(self._shown, song.lyrics.split("\n")))
        return self._entry(song) | {"lyrics": lyrics, "year": song.year, "source": self._shown(song.source)}

    def _entry(self, song: Song, line: str = "") -> _Json:
        is_taught = song.source == TAUGHT
        texts = {"title": song.title, "artist": song.artist, "line": song.lyrics if is_taught else line}
        return {"id": song.id, "is_taught": is_taught} | {
            name: self._shown(text) for name, text in texts.items()
        }

    def _shown(self, text: str) -> str:
        return masked(text) if self._party.settings.family else text


def _song(songbook: Songbook, song_id: int) -> Song:
    if (song := next(songbook._select("WHERE id = ?", song_id), None)) is None:
        raise HTTPException(404, "That song is no longer in the songbook.")
    return song


def _asked(request: Request) -> _Asked:
    return _Asked.model_validate({**request.query_params, **request.path_params})


async def _body(request: Request) -> bytes:
    refusal = f"That is too long: a song has at most {MOST_LYRIC_CHARACTERS:,} characters."
    return await body_of(request, MEGABYTE, refusal)
