"""Keeps every open page up to date, and passes on what it sends."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from judge._errors import JudgeError
from judge.web._limits import MOST_SOCKETS, for_commands
from judge.web._messages import Message, id_in, read_message
from lyric_corpus import SongbookError

_TRY_LATER, _POLICY = 1013, 1008  # close codes
_MOST_REFUSALS = 50  # in a row, for speed, before the socket is closed

Obey = Callable[["Page", Message], Awaitable[Any]]


@dataclass(eq=False)
class Page:
    socket: WebSocket
    token: str = ""  # a phone's
    _latest: dict[str, str] = field(default_factory=dict)
    _unsent: dict[str, str] = field(default_factory=dict)
    _news: asyncio.Event = field(default_factory=asyncio.Event)

    def show(self, kind: str, text: str, *, unless_same: str | None = None) -> None:
        """A page that is slow gets only the latest of each kind, and holds up no other."""
        if unless_same is None or self._latest.get(kind) != unless_same:
            self._latest[kind], self._unsent[kind] = unless_same or "", text
            self._news.set()

    async def keep_sending(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError, OSError):  # the reader will notice
            while await self._news.wait():
                self._news.clear()
                await self.flush()

    async def flush(self) -> None:
        while self._unsent:
            await self.socket.send_text(self._unsent.pop(next(iter(self._unsent))))


class Hub:
    def __init__(self, obey: Obey, refresh: Callable[[], None]) -> None:
        self.pages: set[Page] = set()
        self._obey, self._refresh = obey, refresh

    async def serve(self, page: Page) -> None:
        await page.socket.accept()
        if len(self.pages) >= MOST_SOCKETS:
            await page.socket.close(_TRY_LATER, f"The table has {MOST_SOCKETS} screens already.")
            return
        self.pages.add(page)
        sending = asyncio.create_task(page.keep_sending())
        try:
            self._refresh()
            with suppress(WebSocketDisconnect, RuntimeError, OSError):
                await self._listen(page)
        finally:
            self.pages.discard(page)
            sending.cancel()

    async def _listen(self, page: Page) -> None:
        allowance, refusals = for_commands(), 0
        while (frame := await page.socket.receive())["type"] == "websocket.receive":
            text = frame.get("text")
            refusals = 0 if allowance.take() else refusals + 1
            if refusals > _MOST_REFUSALS:
                await page.socket.close(_POLICY, "Too many messages.")
                return
            reply = (
                {"ok": False, "text": "Too many taps. Slow down."}
                if refusals
                else await self._reply(page, text)
            )
            await page.flush()  # so that the next tap is made on what this one led to
            await page.socket.send_text(json.dumps({"type": "reply", "id": id_in(text), **reply}))

    async def _reply(self, page: Page, text: str | None) -> dict[str, Any]:
        try:
            data = await self._obey(page, read_message(text))
        except (JudgeError, SongbookError) as refusal:
            return {"ok": False, "text": str(refusal)}
        self._refresh()
        return {"ok": True, "text": "", "data": data}
