"""Finds PortAudio and the microphone."""

import sys
import threading
from dataclasses import dataclass
from typing import Any

from judge._errors import MicrophoneError

# Sound servers claim dozens of channels; an audio interface seldom has the voice past its eighth.
_MOST_CHANNELS = 8
_SOUND_SERVERS = ("default", "sysdefault", "pulse", "pipewire")
_CLOSING_S = 3.0  # a device that is still there lets go sooner

_closing: set[object] = set()  # streams that have not let go yet


@dataclass(frozen=True)
class Device:
    number: int
    name: str
    rate: int
    channels: int


def portaudio() -> Any:
    """The sounddevice module, imported late because importing it fails without PortAudio."""
    try:
        import sounddevice
    except OSError as error:
        fix = (
            "Run 'sudo apt install libportaudio2' (Debian, Ubuntu) or 'sudo dnf install portaudio' (Fedora)"
            if sys.platform == "linux"
            else "Run 'pip install --force-reinstall sounddevice'"
        )
        raise MicrophoneError(f"PortAudio, which the microphone needs, is missing. {fix}.") from error
    except Exception as error:  # sounddevice's own error class is lost with the failed import
        raise MicrophoneError(
            f"PortAudio cannot start ({error}). Check that sound works, and try again."
        ) from error
    return sounddevice


def microphones() -> list[Device]:
    return [
        Device(
            info["index"],
            info["name"],
            round(info["default_samplerate"]),
            min(info["max_input_channels"], 2 if info["name"] in _SOUND_SERVERS else _MOST_CHANNELS),
        )
        for info in portaudio().query_devices()
        if info["max_input_channels"] > 0
    ]


def find_microphone(wanted: str | None) -> Device:
    """By number, name or part of a name. `None` is the system's default."""
    devices = microphones()
    if not devices:
        raise MicrophoneError("There is no microphone. Plug one in, or give the judge a recording instead.")
    if wanted is None:
        default = portaudio().default.device[0]
        return next((device for device in devices if device.number == default), devices[0])
    exact = [device for device in devices if wanted in (str(device.number), device.name)]
    if fitting := exact or [device for device in devices if wanted.casefold() in device.name.casefold()]:
        return fitting[0]
    choices = "; ".join(f"{device.number}: {device.name}" for device in devices)
    raise MicrophoneError(f"There is no microphone called {wanted!r}. Give --device one of these: {choices}.")


def close_stream(stream: Any) -> None:
    """Closing an unplugged device can hang, so it is not waited for long."""

    def close() -> None:
        try:
            stream.close()
        finally:
            _closing.discard(stream)

    if stream is not None:
        _closing.add(stream)
        closer = threading.Thread(target=close, daemon=True)
        closer.start()
        closer.join(_CLOSING_S)


def rescan() -> None:
    """PortAudio lists the devices only when it starts, and their numbers shift when one is unplugged.

    Close every stream first: this frees them.
    """
    if _closing:  # it would free one under the thread that is closing it
        return
    sounddevice = portaudio()
    if sounddevice._initialized:  # not after a start that failed
        sounddevice._terminate()
    sounddevice._initialize()
