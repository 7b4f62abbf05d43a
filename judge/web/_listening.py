"""The two ports: the table's on loopback, and the phones' on the network."""

import asyncio
import errno
import os
import socket
from ipaddress import ip_address

import ifaddr
import uvicorn
from starlette.types import ASGIApp

from judge._errors import InputError
from judge.web._limits import MOST_FRAME_BYTES

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "vethernet", "utun", "tun", "wg", "tailscale")
_PING_S = 10.0  # a locked phone's socket dies without a word
_MOST_CONNECTIONS = 300
_GOODBYE_S = 1


def bound(address: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((address, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(
                f"Port {port} is in use. If another judge is running, its page is at "
                f"http://localhost:{port}. Otherwise choose another port with --port."
            ) from None
        cause = os.strerror(error.errno) if error.errno else error
        raise InputError(f"Port {port} cannot be used: {cause}. Choose another with --port.") from None
    # asyncio leaves this off for a socket made so, and a state would wait 40 ms behind a pulse.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def network_address() -> str:
    """This machine's, as a phone on the same Wi-Fi would reach it. With no network, loopback."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), not each.ip.startswith("192.168."), each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
        and not (ip_address(each.ip).is_loopback or ip_address(each.ip).is_link_local)
    ]
    return min(found)[-1] if found else LOOPBACK


class Port:
    """Serves an app, in the running loop, until `close`."""

    def __init__(self, app: ASGIApp, listener: socket.socket) -> None:
        self.number: int = listener.getsockname()[1]
        config = uvicorn.Config(
            app,
            ws="websockets-sansio",
            ws_max_size=MOST_FRAME_BYTES,
            ws_ping_interval=_PING_S,
            ws_per_message_deflate=False,
            lifespan="off",
            log_config=None,
            log_level="critical",
            proxy_headers=False,
            server_header=False,
            limit_concurrency=_MOST_CONNECTIONS,
            timeout_graceful_shutdown=_GOODBYE_S,
        )
        self._server = uvicorn.Server(config)
        self._serving = asyncio.create_task(self._server.serve([listener]))

    async def close(self) -> None:
        self._server.should_exit = True
        await self._serving
