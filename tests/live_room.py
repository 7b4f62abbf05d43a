"""Ways to run a live `Room`, to wait on it and to hear what it hears."""

import multiprocessing

from judge.audio._chunks import SAMPLE_RATE, join
from tests.players import until

PATIENCE_S = 60

# Python to run first, in a process that should lack these.
WITHOUT_PORTAUDIO = """
import sys
class Missing:
    def find_spec(self, name, *_):
        if name == "sounddevice":
            raise OSError("PortAudio library not found")
sys.meta_path.insert(0, Missing())
"""
WITHOUT_MICROPHONES = """
import sys, types
sys.modules["sounddevice"] = types.SimpleNamespace(query_devices=list, get_portaudio_version=lambda: (0, ""))
"""


def apart(function, *arguments):
    """In a process of its own, because PortAudio looks for the sound server only when it starts."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply_async(function, arguments).get(4 * PATIENCE_S)


def let_pass(room, seconds):
    end_s = room.now_s + seconds
    until(lambda: room.now_s >= end_s)


def read_until(room, end_s):
    chunks = []
    for chunk in room:
        chunks.append(chunk)
        if sum(map(len, chunks)) >= end_s * SAMPLE_RATE:
            return join(chunks)
    raise AssertionError("the room closed")


def catch_up(room):
    let_pass(room, 0.1)
    return read_until(room, room.now_s)


def overhear(room):
    """A list that fills with what the microphone gives, before it is cleaned."""
    raw, read = [], room._microphone.read

    def reading(timeout_s):
        if block := read(timeout_s):
            raw.append(block.samples)
        return block

    room._microphone.read = reading
    return raw
