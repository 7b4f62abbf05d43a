"""judge doctor: checks each thing that the judge needs, and names the fix for each fault."""

from collections.abc import Callable
from functools import partial

import typer
from rich.text import Text

from judge._errors import JudgeError, MicrophoneError
from judge.audio._chunks import SAMPLE_RATE
from judge.audio._devices import microphones, portaudio
from judge.audio._microphone import MUTED, Microphone
from judge.cli._console import UNUSABLE, err, out, text
from judge.cli._options import Device, Engine, Model
from judge.cli._speed import advice, seconds_per_take
from judge.hearing._weights import TENSORS, Weights, pinned, pinned_names
from judge.hearing._whisper import DEFAULT_ENGINE, Whisper
from judge.table._ears import FIRST_HEARERS, models_for
from lyric_corpus import Songbook, SongbookError

_LISTEN_S = 2.0  # a Bluetooth headset gives zeros for about a second as it wakes
_SINGING_S = 6.0  # a line, and enough of the room around it


class _NotYetError(Exception):
    """Nothing is broken, but something is still to do."""


def doctor(engine: Engine = DEFAULT_ENGINE, model: Model = None, device: Device = None) -> None:
    """Check PortAudio, the microphone, the models and the songbook, and time this machine."""
    models = [each for each in models_for(model) if each]
    if model is None:
        larger = (pinned(name) for name in pinned_names() if name not in FIRST_HEARERS)
        models += [each for each in larger if each.is_downloaded]
    healthy = _report("PortAudio", _portaudio) and _report("Microphone", partial(_microphone, device))
    seconds: dict[str, float] = {}
    for weights in models:
        subject = f"Whisper {weights.name}" if weights.name in pinned_names() else "Your model"
        healthy &= _report(subject, partial(_whisper, weights, engine, seconds))
    if models[0].name in seconds:
        _report("Speed", partial(_speed, seconds, engine, model))
    healthy &= _report("Songbook", _songbook)
    if not healthy:
        raise typer.Exit(UNUSABLE)


def _report(subject: str, examine: Callable[[], str]) -> bool:
    try:
        state, colour, finding = "ok", "green", examine()
    except _NotYetError as to_do:
        state, colour, finding = "to do", "yellow", str(to_do)
    except (JudgeError, SongbookError) as fault:
        state, colour, finding = "FAULT", "red", str(fault)
    out.print(Text(f"{state:<6}", colour), text(f"{subject:<14}", "bold"), text(finding))
    return state != "FAULT"


def _portaudio() -> str:
    return str(portaudio().get_portaudio_version()[1].partition(",")[0])


def _microphone(wanted: str | None) -> str:
    with Microphone(wanted) as microphone:
        err.print(
            text(f"Listening for {_SINGING_S:g} seconds. Sing a line, from where a player would sit.", "dim")
        )
        heard = 0
        for chunk in microphone:
            heard += len(chunk)
            if heard > (_SINGING_S if microphone.has_signal else _LISTEN_S) * SAMPLE_RATE:
                break
    device = microphone.device
    others = "; ".join(f"{other.number}: {other.name}" for other in microphones() if other != device)
    choices = f" Others: {others}." if others else ""
    if not microphone.has_signal:
        raise MicrophoneError(MUTED + choices)
    check = microphone.check
    if check.warning:
        raise _NotYetError(f"{device.name}. {check.warning}{choices}")
    levels = (
        "Nobody sang, so its level is not checked."
        if check.voice_db is None
        else f"Voices are at {check.voice_db:.0f} dB, and the room at {check.room_db:.0f} dB."
    )
    return f"{device.name}, at {device.rate} Hz. {levels}{choices}"


def _whisper(weights: Weights, engine: str, seconds: dict[str, float]) -> str:
    name = weights.name
    if not weights.is_downloaded:
        megabytes = pinned(name).files[TENSORS]["bytes"] // 1_000_000
        raise _NotYetError(
            f"Not downloaded yet ({megabytes} MB). While online, run: judge demo --model {name}"
        )
    whisper = Whisper(name, engine, offline=True)
    seconds[name] = seconds_per_take(whisper)
    return f"{seconds[name]:.2f} s a take, on {whisper.device} with {engine}, from {weights.folder}"


def _speed(seconds: dict[str, float], engine: str, model: str | None) -> str:
    suits, words = advice(seconds, engine, model)
    if not suits:
        raise _NotYetError(words)
    return words


def _songbook() -> str:
    with Songbook() as songbook:
        songbook._verify()
        if not (count := len(songbook)):
            raise _NotYetError(
                "It is empty, so the judge must ask about every song. "
                "Run: judge songs fetch (or: judge songs add FILE)"
            )
        return f"{count:,} {'song' if count == 1 else 'songs'} in {songbook.path}"
