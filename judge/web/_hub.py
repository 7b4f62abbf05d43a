"""Keeps every open page up to date, and passes on what it sends."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from judge._errors import JudgeError
from judge.table._party import Party
from judge.web._limits import MOST_SOCKETS, for_commands, for_excess
from judge.web._messages import Message, id_in, read_message
from judge.web._state import State, mask_of
from lyric_corpus import SongbookError

log = logging.getLogger(__name__)

TRY_LATER, POLICY = 1013, 1008  # close codes
GONE = (WebSocketDisconnect, RuntimeError, OSError)

Obey = Callable[["Page", Message], Awaitable[Any]]


@dataclass(eq=False)
class Page:
    """One that is slow gets only the latest state and pulse, and holds up no other."""

    socket: WebSocket
    token: str = ""  # a phone's
    _shown: tuple[str, State] | None = None
    _unsent: dict[object, str] = field(default_factory=dict)
    _news: asyncio.Event = field(default_factory=asyncio.Event)

    def show(self, shared: str, own: State, now_s: float) -> None:
        """`shared` is a JSON object that was written once for every page."""
        if (shared, own) != self._shown:
            self._shown = shared, own
            head = json.dumps({"type": "state", "now_s": now_s, **own})
            self._post("state", f"{head[:-1]}, {shared[1:]}")

    def pulse(self, text: str) -> None:
        self._post("pulse", text)

    def reply(self, to: str | None, refusal: str = "", data: Any = None) -> None:
        reply = {"type": "reply", "id": id_in(to), "ok": not refusal, "text": refusal, "data": data}
        self._post(object(), json.dumps(reply))

    async def keep_sending(self) -> None:
        with suppress(*GONE):  # the reader will notice
            while await self._news.wait():
                self._news.clear()
                await self.flush()

    async def flush(self) -> None:
        while self._unsent:
            await self.socket.send_text(self._unsent.pop(next(iter(self._unsent))))

    def _post(self, kind: object, text: str) -> None:
        self._unsent[kind] = text
        self._news.set()


class Hub:
    def __init__(self, party: Party, obey: Obey, refresh: Callable[[], None]) -> None:
        self.pages: set[Page] = set()
        self._party, self._obey, self._refresh = party, obey, refresh
        self._errands: set[asyncio.Task[None]] = set()

    async def serve(self, page: Page) -> None:
        with suppress(*GONE):
            await page.socket.accept()
            if len(self.pages) >= MOST_SOCKETS:
                await page.socket.close(TRY_LATER, f"The table has {MOST_SOCKETS} screens already.")
                return
            self.pages.add(page)
            sending = asyncio.create_task(page.keep_sending())
            try:
                self._refresh()
                await self._listen(page)
            finally:
                self.pages.discard(page)
                sending.cancel()

    async def _listen(self, page: Page) -> None:
        commands, excess = for_commands(), for_excess()
        while (frame := await page.socket.receive())["type"] == "websocket.receive":
            text = frame.get("text")
            if commands.take():
                # Not one after another: a pause must keep its time while an earlier tap waits for Whisper.
                self._errands.add(errand := asyncio.create_task(self._answer(page, text)))
                errand.add_done_callback(self._errands.discard)
            elif excess.take():
                page.reply(text, "Too many taps. Slow down.")
            else:
                await page.flush()
                await page.socket.close(POLICY, "Too many messages.")
                return

    async def _answer(self, page: Page, text: str | None) -> None:
        refusal, data = "", None
        try:
            data = await self._obey(page, read_message(text))
        except (JudgeError, SongbookError) as error:
            refusal = str(error)
        except Exception as error:  # the game is still sound, and the page is owed an answer
            log.warning("%s", refusal := f"The judge has a fault of its own ({error!r}).")
        self._refresh()  # first, so that the next tap is made on what this one led to
        page.reply(text, mask_of(self._party)(refusal), data)
