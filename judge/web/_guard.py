"""Keeps other web pages out, and tells browsers to run nothing but our own files."""

from collections.abc import Callable
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from judge.web._limits import MOST_PATH_CHARACTERS

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; connect-src 'self' ws://{host}; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; object-src 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # a phone's address holds the code
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
_REFUSAL_HEADERS = _HEADERS | {"Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'"}


def is_this_machine(name: str) -> bool:
    return name in ("localhost", "127.0.0.1")


def is_an_address(name: str) -> bool:
    """Another site can point its own name at this machine, but cannot be an address of it."""
    try:
        return name == "localhost" or ip_address(name).version == 4
    except ValueError:
        return False


class Guard:
    def __init__(self, app: ASGIApp, is_ours: Callable[[str], bool]) -> None:
        self._app, self._is_ours = app, is_ours

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        if fault := self._fault(scope, headers):
            if scope["type"] == "websocket":
                await send({"type": "websocket.close"})  # before the handshake, this is a 403
            else:
                await PlainTextResponse(fault, 403, _REFUSAL_HEADERS)(scope, receive, send)
            return

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                policy = {name: value.format(host=headers["host"]) for name, value in _HEADERS.items()}
                MutableHeaders(scope=message).update(policy)
            await send(message)

        await self._app(scope, receive, send_with_policy)

    def _fault(self, scope: Scope, headers: Headers) -> str:
        host = headers.get("host", "")
        name, _, port = host.partition(":")
        if not self._is_ours(name) or (port or "80") != str(scope["server"][1]):
            return "The judge does not answer to that name. Use the address that it printed."
        is_link = scope.get("method") == "GET" and headers.get("sec-fetch-dest") == "document"
        is_foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and not is_link
        if is_foreign or headers.get("origin") not in (None, f"http://{host}"):
            return "The judge takes orders only from its own page."
        if len(scope["path"]) > MOST_PATH_CHARACTERS:
            return f"That address is over {MOST_PATH_CHARACTERS:,} characters."
        return ""
