"""The socket on which a host's page sends its microphone's sound, and gets the judge's.

From the page come `_Status` and `_Progress` as JSON, and sound as binary frames of 16-bit stereo. To it go
`needs` and `stop` as JSON, and each sound as one binary frame: its 32-bit number, then 16-bit mono. Binary
frames are little-endian, and at the rate of the page's last status.
"""

import asyncio
import json
from contextlib import suppress
from typing import Annotated, Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError
from starlette.websockets import WebSocket

from judge.audio._browser import BrowserLink, SoundPage
from judge.audio._page_speaker import Order, Play
from judge.web._hub import GONE, POLICY, TRY_LATER
from judge.web._limits import MOST_SOCKETS, Allowance

LOWEST_RATE, HIGHEST_RATE = 8_000, 384_000
# A page sends 20 frames a second. The bursts are for what piles up while the server is busy.
MOST_FRAMES_PER_S, MOST_FRAMES_AT_ONCE = 100, 500
MOST_SPEED, MOST_SECONDS_AT_ONCE = 1.25, 15  # of sound; faster would run the game's clocks down

_MALFORMED = 1007  # a close code
_CHANNELS = 2
_BYTES_PER_INSTANT = 2 * _CHANNELS
_FULL_SCALE = 32_767
_LOOK_S = 0.25  # at what the judge needs of the page

_Latency = Annotated[float, Field(ge=0, le=2)]
_Seconds = Annotated[float, Field(ge=0, le=3600)]


class _Message(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class _Status(_Message):
    type: Literal["status"]
    rate: Annotated[int, Field(ge=LOWEST_RATE, le=HIGHEST_RATE)]
    can_play: bool
    input_latency_s: _Latency
    output_latency_s: _Latency


class _Progress(_Message):
    type: Literal["progress"]
    number: int
    played_s: _Seconds
    left_s: _Seconds


_MESSAGE: TypeAdapter[_Status | _Progress] = TypeAdapter(
    Annotated[_Status | _Progress, Field(discriminator="type")]
)


class _RefusedError(Exception):
    def __init__(self, code: int, reason: str) -> None:
        self.code, self.reason = code, reason


async def sound_socket(websocket: WebSocket, link: BrowserLink) -> None:
    await websocket.accept()
    if len(link.pages) >= MOST_SOCKETS:
        await websocket.close(TRY_LATER, f"The table has {MOST_SOCKETS} screens already.")
        return
    loop = asyncio.get_running_loop()
    orders: asyncio.Queue[Order] = asyncio.Queue()

    def send(order: Order) -> None:
        with suppress(RuntimeError):  # the server has stopped
            loop.call_soon_threadsafe(orders.put_nowait, order)

    page = SoundPage(send)
    link.join(page)
    sending = asyncio.create_task(_keep_sending(websocket, link, page, orders))
    with suppress(*GONE):
        try:
            try:
                await _listen(websocket, link, page)
            finally:
                sending.cancel()
                link.leave(page)
        except _RefusedError as refusal:
            await websocket.close(refusal.code, refusal.reason)


async def _listen(websocket: WebSocket, link: BrowserLink, page: SoundPage) -> None:
    frames = Allowance(MOST_FRAMES_AT_ONCE, MOST_FRAMES_PER_S)
    seconds = Allowance(MOST_SECONDS_AT_ONCE, MOST_SPEED)
    while (frame := await websocket.receive())["type"] == "websocket.receive":
        if not frames.take():
            raise _RefusedError(POLICY, f"Too many frames. The limit is {MOST_FRAMES_PER_S} a second.")
        if (sound := frame.get("bytes")) is None:
            _note(link, page, frame["text"])
            continue
        if not page.rate:
            raise _RefusedError(_MALFORMED, "Send a status, with the sample rate, before any sound.")
        if not sound or len(sound) % _BYTES_PER_INSTANT:
            raise _RefusedError(_MALFORMED, "A frame of sound must hold whole pairs of 16-bit samples.")
        if not seconds.take(len(sound) / _BYTES_PER_INSTANT / page.rate):
            raise _RefusedError(POLICY, f"Too much sound. The limit is {MOST_SPEED} seconds a second.")
        samples = np.frombuffer(sound, "<i2").astype(np.float32) / np.float32(_FULL_SCALE)
        link.hear(page, samples.reshape(-1, _CHANNELS))


def _note(link: BrowserLink, page: SoundPage, text: str) -> None:
    try:
        message = _MESSAGE.validate_json(text)
    except ValidationError as error:
        raise _RefusedError(_MALFORMED, _fault_in(error)) from None
    if isinstance(message, _Progress):
        link.speaker.note_progress(page, message.number, message.played_s, message.left_s)
    else:
        page.rate, page.can_play = message.rate, message.can_play
        page.input_latency_s, page.output_latency_s = message.input_latency_s, message.output_latency_s
        link.choose_player()


def _fault_in(error: ValidationError) -> str:
    """It quotes nothing that was sent, since a close reason has room for only 123 bytes."""
    fault = error.errors()[0]
    if len(fault["loc"]) < 2:
        return 'A message must be a JSON object whose type is "status" or "progress".'
    kind, field = fault["loc"][:2]
    if fault["type"] == "extra_forbidden":
        return f"The {kind} has a field that the judge does not know."
    return f"The {kind} has a bad {field}. {fault['msg']}."


async def _keep_sending(
    websocket: WebSocket, link: BrowserLink, page: SoundPage, orders: asyncio.Queue[Order]
) -> None:
    told = None
    with suppress(*GONE):  # the reader will notice
        while True:
            needs = {
                "type": "needs",
                "hearing": not link.hears_another(page),
                "playing": link.speaker.is_wanted and link.speaker.player in (None, page),
            }
            if needs != told:
                await websocket.send_text(json.dumps(told := needs))
            try:
                async with asyncio.timeout(_LOOK_S):
                    order = await orders.get()
            except TimeoutError:
                continue
            if isinstance(order, Play):
                samples = np.rint(order.sound.clip(-1, 1) * _FULL_SCALE).astype("<i2")
                await websocket.send_bytes(order.number.to_bytes(4, "little") + samples.tobytes())
            else:
                await websocket.send_text(json.dumps({"type": "stop", "number": order.number}))
