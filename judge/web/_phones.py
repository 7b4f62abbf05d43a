"""The phones' own port. It has no route to settings, files, the microphone or the host's controls."""

from collections import defaultdict, deque
from collections.abc import Callable
from typing import Any

import segno
from starlette.applications import Starlette
from starlette.requests import HTTPConnection, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from judge._errors import InputError
from judge.games._refusal import RefusedError
from judge.games._sides import Side
from judge.table._either_game import sides_of
from judge.table._party import Party
from judge.web import _pages
from judge.web._commands import obey_phone, suggest
from judge.web._guard import Guard, is_an_address
from judge.web._hub import Hub, Page
from judge.web._limits import Allowance, for_wrong_codes
from judge.web._listening import EVERYWHERE, LOOPBACK, Port, bound, network_address
from judge.web._messages import Message, Worded
from judge.web._seats import Seats, could_be_a_code
from judge.web._state import State

_LAST_PORT = 65_535
_REMEMBERED_GUESSES = 100
_WRONG_CODE = "That is not this table's code. Scan the code on the table screen."
_TOO_MANY = "Too many wrong codes. Wait a minute, and scan the code on the table screen."


class Phones:
    def __init__(self, party: Party, table_port: int, refresh: Callable[[], None]) -> None:
        self.hub = Hub(party, self._obey, refresh)
        self.seats = Seats.load()
        self.url = ""
        self._party, self._table_port = party, table_port
        self._port: Port | None = None
        self._qr: list[str] = []
        self._guesses: defaultdict[str, Allowance] = defaultdict(for_wrong_codes)
        self._tried: deque[tuple[str, str]] = deque(maxlen=_REMEMBERED_GUESSES)

    def open(self) -> None:
        if self._port:
            return
        try:
            listener = bound(EVERYWHERE, self.seats.port or min(self._table_port + 1, _LAST_PORT))
        except InputError:
            listener = bound(EVERYWHERE, 0)  # the code says which, so any port will do
        routes = [
            Route("/", self._turn_away),
            Route("/{code}", self._page),
            WebSocketRoute("/{code}/socket", self._socket),
            *_pages.files("phone"),
        ]
        self._port = Port(Guard(Starlette(routes=routes), is_an_address), listener)
        self.url = f"http://{network_address()}:{self._port.number}/{self.seats.code}"
        self._qr = ["".join(map(str, row)) for row in segno.make_qr(self.url, error="m").matrix]
        self.seats.port = self._port.number
        self.seats.save()

    def follow(self, game_id: str) -> None:
        """A game that had phones gets them back when it is resumed. No other opens the port unasked."""
        if game_id == self.seats.game_id:
            self.open()
        elif self._port:
            self.seats.game_id = game_id
            self.seats.save()

    async def close(self, *, for_good: bool = False) -> None:
        """For good, the code and the seats are forgotten too."""
        port, self._port, self.url = self._port, None, ""
        if for_good:
            self.seats = Seats()
            self.seats.save()
        if port:
            await port.close()

    def for_the_host(self) -> State | None:
        if not self._port:
            return None
        seated = {side.name: sorted(set(self.seats.names_in(side))) for side in self._sides()}
        return {"url": self.url, "qr": self._qr, "seated": seated, "has_network": LOOPBACK not in self.url}

    def for_a_phone(self, page: Page) -> State:
        game, sides = self._party.game, self._sides()
        seat = self.seats.seat_of(page.token, sides)
        return {
            "you": seat and seat.side,
            "member": seat and seat.member,
            "gives_clues": bool(seat and seat.gives_clues(game)),
            "free_seats": self.seats.open_to(page.token, sides),
        }

    def free_seat(self, name: str) -> None:
        self.seats.free(name, self._sides())

    def _sides(self) -> tuple[Side, ...]:
        game = self._party.game
        return sides_of(game) if game else ()

    async def _turn_away(self, _request: Request) -> Response:
        return PlainTextResponse("Scan the code on the table screen.", 403)

    async def _page(self, request: Request) -> Response:
        if refusal := self._refusal(request):
            return PlainTextResponse(refusal, 429 if refusal == _TOO_MANY else 403)
        return _pages.page("phone")

    async def _socket(self, socket: WebSocket) -> None:
        if self._refusal(socket):
            await socket.close()
        else:
            await self.hub.serve(Page(socket, socket.query_params.get("token", "")))

    def _refusal(self, connection: HTTPConnection) -> str:
        """While an address is locked out, the right code fails too, or the lock would not slow a guesser."""
        address, code = connection.client.host if connection.client else "", connection.path_params["code"]
        # Neither is a guess: a browser that looks for an icon, and an old page that keeps trying its code.
        if not could_be_a_code(code) or (address, code) in self._tried:
            return _WRONG_CODE
        guesses = self._guesses[address]
        if guesses.is_spent and connection.query_params.get("token") not in self.seats.taken:
            return _TOO_MANY
        if not self.seats.is_the_code(code):
            guesses.take()
            self._tried.append((address, code))
            return _WRONG_CODE
        return ""

    async def _obey(self, page: Page, message: Message) -> Any:
        if isinstance(message, Worded) and message.type == "sit":
            page.token = self.seats.sit(page.token, message.text, self._sides())
            return page.token
        if message.type == "suggest":  # a hit-list can be begun before the game
            return await suggest(self._party)
        if (seat := self.seats.seat_of(page.token, self._sides())) is None:
            raise RefusedError("Pick your seat first.")
        return await obey_phone(self._party, seat, message)
