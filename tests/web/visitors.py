"""Requests and phones for the tests of the server. All go to loopback, whatever their headers say."""

import json
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlsplit

from tests.web.hosting import PATIENCE_S, socket_to

HANDSHAKE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "c2luZ2luZy1qdWRnZS0xNg==",
}


class Answer(NamedTuple):
    status: int
    headers: object
    text: str


def ask(url, headers=(), method="GET", body=None):
    """The path is sent as it is written."""
    parts = urlsplit(url)
    with closing(HTTPConnection("127.0.0.1", parts.port, timeout=PATIENCE_S)) as connection:
        connection.request(method, url.partition(parts.netloc)[2] or "/", body, dict(headers))
        response = connection.getresponse()
        return Answer(response.status, response.headers, response.read().decode())


def table_of(host):
    return socket_to(f"{host.url}/socket")


@contextmanager
def phone_of(link, side):
    with socket_to(f"{link}/socket") as phone:
        phone.wait_for(lambda state: side in state["free_seats"])
        phone.token = phone.send("sit", text=side)["data"]
        yield phone


def caught_up(client, host):
    client.wait_for(lambda state: state["seen"] == host.party.live.moment)
    return client


def send_at_once(client, *messages):
    """All are tapped on the screen as it is. Their ids are their places, from 1."""
    for number, message in enumerate(messages, start=1):
        client.socket.send(json.dumps({"seen": client.state["seen"], "id": number, **message}))


def replies(client, count):
    """The next replies' refusals, in the order of their ids. A success is empty."""
    found = []
    while len(found) < count:
        if (message := client.receive())["type"] == "reply":
            assert message["ok"] == (not message["text"])
            found.append((message["id"], message["text"]))
    return [text for _, text in sorted(found)]


def files_in(home):
    """The saved games and the settings."""
    return {path: path.read_bytes() for path in [*home.glob("games/*/*.jsonl"), *home.glob("settings.json")]}
