"""The table screen's server. It shows the party's state, and passes commands on."""

import asyncio
import json
import threading
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any, Self

from starlette.applications import Starlette
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from judge.games._refusal import RefusedError
from judge.table._party import Party
from judge.table._saved_game import SavedGame
from judge.table._table import Update
from judge.web import _evening, _pages, _state
from judge.web._commands import obey_host
from judge.web._decks import Decks
from judge.web._guard import Guard, is_this_machine
from judge.web._hub import Hub, Page
from judge.web._keepsakes import Keepsakes
from judge.web._listening import LOOPBACK, Port, bound
from judge.web._messages import Message, Worded, YesOrNo
from judge.web._phones import Phones
from judge.web._songbook import songbook_routes
from judge.web._sound import sound_socket

_PULSE_S = 0.1
_PULSES_PER_PHONE_PULSE = 20  # a phone needs only to keep its countdown true
_RESTING_PULSE_S = 0.25
_CLOSING_S = 5.0


class Server:
    """Runs in a thread of its own, from `with` to its end."""

    def __init__(self, party: Party, port: int, *, first_model: str, phones: bool = False) -> None:
        self._listener = bound(LOOPBACK, port)
        port = self._listener.getsockname()[1]
        self.url = f"http://localhost:{port}"
        self.phones = Phones(party, port, self._refresh)
        self._party, self._first_model, self._opens_phones = party, first_model, phones
        self._hub = Hub(party, self._obey, self._refresh)
        self._shared = _state.Shared(party)
        self._decks = Decks(party)
        self._offer: _evening.Offer | None = None
        self._had_game: bool | None = None
        self.was_visited = threading.Event()
        self._loop = asyncio.new_event_loop()
        self._started, self._stopping = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        party.watchers.append(self._watch)

    def __enter__(self) -> Self:
        self._thread.start()
        self._started.wait()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join(_CLOSING_S)

    def _run(self) -> None:
        try:
            with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(self._serve())
        except Exception as error:
            self._party.failure = error
        finally:
            self._started.set()

    async def _serve(self) -> None:
        routes = [
            Route("/", lambda request: _pages.page("table")),
            WebSocketRoute("/socket", self._socket),
            WebSocketRoute("/sound", partial(sound_socket, link=self._party.source.browser)),
            *Keepsakes(self._party).routes(),
            *self._decks.routes(),
            *songbook_routes(self._party),
            *_pages.files("table"),
        ]
        port = Port(Guard(Starlette(routes=routes), is_this_machine), self._listener)
        try:
            if self._opens_phones:
                self.phones.open()
            self._started.set()
            await self._keep_pulse()
        finally:
            await asyncio.gather(port.close(), self.phones.close())

    async def _keep_pulse(self) -> None:
        for beat in count():
            is_last = self._stopping.is_set()  # which still tells the pages of a failure
            self._refresh()  # for what changes with no event: downloads, the microphone, notices
            pulse = _state.pulse(self._party)
            for page in self._hub.pages:
                page.pulse(json.dumps(pulse))
            if beat % _PULSES_PER_PHONE_PULSE == 0:
                time_alone = json.dumps({"type": "pulse", "now_s": pulse["now_s"]})
                for page in self.phones.hub.pages:
                    page.pulse(time_alone)
            await asyncio.sleep(_RESTING_PULSE_S if self._party.is_at_rest else _PULSE_S)
            if is_last:
                return

    async def _socket(self, socket: WebSocket) -> None:
        self.was_visited.set()
        await self._hub.serve(Page(socket))

    async def _obey(self, _page: Page, message: Message) -> Any:
        match message:
            case YesOrNo(type="phones", yes=True):
                self.phones.open()
            case YesOrNo(type="phones"):
                await self.phones.close(for_good=True)
            case Worded(type="free_seat", text=side):
                self.phones.free_seat(side)
            case Worded(type="resume_game", text=game_id):
                self._mind_the_offer()
                if not self._offer or game_id != self._offer.folder.name:
                    raise RefusedError("That game is on already, or is no longer the one to resume.")
                self._party.resume(SavedGame.resume(self._offer.folder))
            case _:
                return await obey_host(self._party, message)
        return None

    def _watch(self, _update: Update) -> None:
        with suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(self._refresh)

    def _refresh(self) -> None:
        self._mind_the_offer()
        if (game_id := _state.game_id(self._party)) and not self._stopping.is_set():
            self.phones.follow(game_id)
        if not self._hub.pages and not self.phones.hub.pages:
            return
        shared, live = self._shared.text(), self._party.live
        now_s = live.now_s() if live else 0.0
        hosts_own = self._for_the_host() if self._hub.pages else {}
        for page in self._hub.pages:
            page.show(shared, hosts_own, now_s)
        for page in self.phones.hub.pages:
            page.show(shared, self.phones.for_a_phone(page), now_s)

    def _mind_the_offer(self) -> None:
        has_game = self._party.is_changing_games or self._party.live is not None
        if has_game != self._had_game:
            self._offer = None if has_game else _evening.offer(after_restart=self._had_game is None)
            self._had_game = has_game

    def _for_the_host(self) -> _state.State:
        return _state.for_the_host(self._party, self._first_model) | {
            "resumable": self._offer and self._offer.shown(),
            "deck": self._decks.for_the_host(),
            "phones": self.phones.for_the_host(),
        }
