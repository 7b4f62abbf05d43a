"""A room whose microphone can be changed in mid-game, and may be the browser's."""

from contextlib import suppress
from typing import Self

from judge._errors import MicrophoneError
from judge.audio._devices import microphones
from judge.audio._microphone import Microphone
from judge.audio._page_microphone import BROWSER as BROWSER
from judge.audio._page_microphone import PageMicrophone
from judge.audio._room import AnyMicrophone, Room

_BROWSER_FOR_SHORT = "browser"  # for --device
_WAKING_S = 3.0  # a microphone that works may begin with this much pure silence


class Switchboard(Room):
    """A `LiveSource`. Where no device is asked for and none can be opened, it listens through a page."""

    def __init__(self, device: str | None = None) -> None:
        self._may_fall_back = device is None
        self._is_listening = False
        super().__init__(device)
        self._devices = _device_names()

    @property
    def has_signal(self) -> bool:
        """Of the present microphone, which is not called muted before it has had time to wake."""
        microphone = self._microphone
        return microphone.has_signal or 0 < microphone.captured_s < _WAKING_S

    def __enter__(self) -> Self:
        try:
            super().__enter__()
        except MicrophoneError:
            if not self._may_fall_back:
                raise
            self._change_to(self._find(BROWSER))
            super().__enter__()
        self._is_listening = True
        return self

    def choices(self) -> list[str]:
        """As of PortAudio's last start. The one in use is among them, even while it is unplugged."""
        return list(dict.fromkeys([*self._devices, self.name, BROWSER]))

    def choose(self, name: str) -> None:
        """The old microphone is kept until the new one is open."""
        with self._switching:
            if not self._is_listening or self._closed.is_set():
                raise MicrophoneError("The judge is not listening, so its microphone cannot be changed.")
            if name == self.name:
                return
            if name not in self.choices():
                raise MicrophoneError(f"There is no microphone called {name!r}. Pick one from the list.")
            try:
                microphone = self._find(name).__enter__()
            except MicrophoneError as error:
                raise MicrophoneError(
                    f"The microphone {name!r} cannot be opened. "
                    "Check that it is plugged in and that no other program is using it, or pick another."
                ) from error
            self._change_to(microphone)

    def _find(self, device: str | None) -> AnyMicrophone:
        if device in (BROWSER, _BROWSER_FOR_SHORT):
            return PageMicrophone()
        try:
            return Microphone(device)
        except MicrophoneError:
            if device is not None:
                raise
            return PageMicrophone()

    def _reopen(self) -> bool:
        is_back = super()._reopen()
        with self._switching:
            self._devices = _device_names()
        return is_back


def _device_names() -> list[str]:
    with suppress(MicrophoneError):
        return [device.name for device in microphones()]
    return []
