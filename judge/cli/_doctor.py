"""judge doctor: checks each thing that the judge needs, and names the fix for each fault."""

from collections.abc import Callable
from functools import partial

import typer
from rich.text import Text

from judge._errors import JudgeError, MicrophoneError
from judge.audio._chunks import SAMPLE_RATE
from judge.audio._devices import microphones, portaudio
from judge.audio._microphone import MUTED, Microphone
from judge.cli._console import UNUSABLE, out, text
from judge.cli._options import Device, Engine, Model
from judge.hearing._weights import pinned
from judge.hearing._whisper import DEFAULT_ENGINE, Whisper
from judge.table._ears import FIRST_MODEL, SECOND_MODEL
from lyric_corpus import Songbook, SongbookError

_LISTEN_S = 2.0  # a Bluetooth headset gives zeros for about a second as it wakes


class _NotYetError(Exception):
    """Nothing is broken, but something is still to do."""


def doctor(engine: Engine = DEFAULT_ENGINE, model: Model = None, device: Device = None) -> None:
    """Check PortAudio, the microphone, the models and the songbook."""
    healthy = _report("PortAudio", _portaudio) and _report("Microphone", partial(_microphone, device))
    for name in [model] if model else [FIRST_MODEL, SECOND_MODEL]:
        healthy &= _report(f"Whisper {name}", partial(_whisper, name, engine))
    healthy &= _report("Songbook", _songbook)
    if not healthy:
        raise typer.Exit(UNUSABLE)


def _report(subject: str, examine: Callable[[], str]) -> bool:
    try:
        state, colour, finding = "ok", "green", examine()
    except _NotYetError as advice:
        state, colour, finding = "to do", "yellow", str(advice)
    except (JudgeError, SongbookError) as fault:
        state, colour, finding = "FAULT", "red", str(fault)
    out.print(Text(f"{state:<6}", colour), text(f"{subject:<14}", "bold"), text(finding))
    return state != "FAULT"


def _portaudio() -> str:
    return str(portaudio().get_portaudio_version()[1].partition(",")[0])


def _microphone(wanted: str | None) -> str:
    with Microphone(wanted) as microphone:
        heard = 0
        for chunk in microphone:
            heard += len(chunk)
            if microphone.has_signal or heard > _LISTEN_S * SAMPLE_RATE:
                break
    device = microphone.device
    others = "; ".join(f"{other.number}: {other.name}" for other in microphones() if other != device)
    choices = f" Others: {others}." if others else ""
    if not microphone.has_signal:
        raise MicrophoneError(MUTED + choices)
    return f"{device.name}, at {device.rate} Hz.{choices}"


def _whisper(name: str, engine: str) -> str:
    weights = pinned(name)
    if not (weights.folder / "model.safetensors").exists():
        megabytes = weights.files["model.safetensors"]["bytes"] // 1_000_000
        raise _NotYetError(
            f"Not downloaded yet ({megabytes} MB). While online, run: judge demo --model {name}"
        )
    return f"Loads on {Whisper(name, engine, offline=True).device} with {engine}, from {weights.folder}"


def _songbook() -> str:
    with Songbook() as songbook:
        songbook._verify()
        if not (count := len(songbook)):
            raise _NotYetError(
                "It is empty, so the judge must ask about every song. "
                "Run: judge songs fetch (or: judge songs add FILE)"
            )
        return f"{count:,} {'song' if count == 1 else 'songs'} in {songbook.path}"
