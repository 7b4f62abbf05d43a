"""Single key presses, on any system."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from prompt_toolkit.input import create_input
from prompt_toolkit.keys import Keys

ENTER, ESCAPE, BACKSPACE = "enter", "escape", "backspace"
LEFT, RIGHT, UP, DOWN = "left", "right", "up", "down"
_NAMED = {
    Keys.ControlM: ENTER,
    Keys.ControlJ: ENTER,
    Keys.Escape: ESCAPE,
    Keys.ControlH: BACKSPACE,
    Keys.Left: LEFT,
    Keys.Right: RIGHT,
    Keys.Up: UP,
    Keys.Down: DOWN,
}


@contextmanager
def keyboard() -> Iterator[Callable[[], list[str]]]:
    """Gives a function that returns, without waiting, the characters and named keys just pressed."""
    device = create_input()

    def pressed() -> list[str]:
        keys = []
        # Escape also begins an arrow key's code, so it is known only once nothing follows.
        for press in device.read_keys() or device.flush_keys():
            if press.key == Keys.ControlC:
                raise KeyboardInterrupt
            if not isinstance(press.key, Keys):
                keys.append(press.key)
            elif press.key in _NAMED:
                keys.append(_NAMED[press.key])
        if device.closed:
            raise KeyboardInterrupt
        return keys

    with device.raw_mode():
        yield pressed
