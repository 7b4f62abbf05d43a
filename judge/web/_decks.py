"""The deck for the next chip game. static/table/chips/deck.js is the other side."""

from dataclasses import dataclass, field

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.routing import Route

from judge.table._deck_file import MOST_MEGABYTES, deck_from_bytes
from judge.table._party import Party
from judge.web._limits import Allowance
from judge.web._requests import body_of, route
from judge.web._state import State, mask_of
from lyric_corpus._cleaning import clean_name
from lyric_corpus._textfile import MEGABYTE

_MOST_BYTES = MOST_MEGABYTES * MEGABYTE
_MOST_NAME_CHARACTERS = 60  # every refused row repeats it
_TOO_LARGE = f"That file is over {MOST_MEGABYTES} MB, the limit for a deck."


@dataclass
class Decks:
    party: Party
    _allowance: Allowance = field(default_factory=lambda: Allowance(burst=10, per_s=0.5))

    def routes(self) -> list[Route]:
        return [
            route("PUT", "/deck", self._use, self._allowance, self._shown),
            route("DELETE", "/deck", self._use_built_in, self._allowance, self._shown),
        ]

    def for_the_host(self) -> State:
        """Never the items."""
        deck, name = self.party.deck, self._shown(self.party.deck_name or "your deck")
        own = deck and {"name": name, "chips": len(deck), "items": sum(len(chip.items) for chip in deck)}
        return {"own": own, "most_bytes": _MOST_BYTES, "too_large": _TOO_LARGE}

    async def _use(self, request: Request) -> None:
        name = clean_name(request.query_params.get("name", "")[:_MOST_NAME_CHARACTERS]) or "the deck"
        data = await body_of(request, _MOST_BYTES, _TOO_LARGE)
        self.party.use_deck(await run_in_threadpool(deck_from_bytes, data, name), name)

    async def _use_built_in(self, _request: Request) -> None:
        self.party.use_deck(None)

    def _shown(self, text: str) -> str:
        return mask_of(self.party)(text)
