"""The frame of a route that a page's script calls: an answer is JSON, and a refusal is plain text."""

from collections.abc import Awaitable, Callable
from typing import Any

from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from judge._errors import JudgeError
from judge.table._either_view import Mask
from judge.web._faults import explained
from judge.web._limits import Allowance
from lyric_corpus import SongbookError

Handler = Callable[[Request], Awaitable[Any]]


def route(method: str, path: str, handle: Handler, allowance: Allowance, shown: Mask) -> Route:
    async def endpoint(request: Request) -> Response:
        try:
            if not allowance.take():
                raise HTTPException(429, "Too many requests. Slow down.")
            return JSONResponse(await handle(request))
        except HTTPException as refusal:
            return PlainTextResponse(shown(refusal.detail), refusal.status_code)
        except ValidationError as error:
            return PlainTextResponse(shown(explained(error, "request")), 400)
        except (JudgeError, SongbookError) as refusal:
            return PlainTextResponse(shown(str(refusal)), 400)
        except ClientDisconnect:
            return Response(status_code=400)

    return Route(path, endpoint, methods=[method])


async def body_of(request: Request, most_bytes: int, refusal: str) -> bytes:
    """One that states a length past the limit is not read at all."""
    if int(request.headers.get("content-length", 0)) > most_bytes:
        raise HTTPException(413, refusal)
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > most_bytes:
            raise HTTPException(413, refusal)
    return bytes(body)
