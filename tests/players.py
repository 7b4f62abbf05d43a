"""People at the virtual microphone, and a judge in a process of its own for them to play with."""

import queue
import subprocess
import threading
import time
from contextlib import contextmanager

from benchmarks.virtual_microphone import running
from judge.audio._chunks import SAMPLE_RATE
from judge.audio._clip import read_clip
from tests.conftest import JUDGE
from tests.sounds import ROOT, save, scene

PATIENCE_S = 180


def said(name):
    return read_clip(ROOT / "tests" / "recordings" / "said" / f"{name}.ogg")


def until(look):
    """What `look` gives, once that is something."""
    give_up = time.monotonic() + PATIENCE_S
    while not (seen := look()):
        assert time.monotonic() < give_up, "It never happened"
        time.sleep(0.01)
    return seen


def playing(clip):
    return running(["paplay", clip])


@contextmanager
def a_quiet_room():
    """A real microphone never gives exact zeros, and the judge would take them for a muted one."""
    hiss = (scene(10) * 2**15).astype("<i2").tobytes()
    command = ["pacat", "--format=s16le", f"--rate={SAMPLE_RATE}", "--channels=1"]

    def feed(player):
        try:
            while True:
                player.stdin.write(hiss)
        except (OSError, ValueError):  # it has been stopped
            return

    with running(command, stdin=subprocess.PIPE, bufsize=0, stderr=subprocess.DEVNULL) as player:
        threading.Thread(target=feed, args=[player], daemon=True).start()
        yield


class Players:
    """They read what `judge play` prints where it has no screen to draw on."""

    def __init__(self, process, folder):
        self.process, self._folder = process, folder
        self.lines = []
        self._unread = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.process.stdout:
            self._unread.put(line.rstrip())
        self._unread.put(None)

    def read(self, *expected):
        """Waits for a line with each of these in it, one after the other, and gives the last."""
        for words in expected:
            while words not in (line := self._next_line(words)):
                pass
        return line

    def _next_line(self, awaited):
        try:
            line = self._unread.get(timeout=PATIENCE_S)
        except queue.Empty:
            line = None
        assert line is not None, "\n".join([f"The judge never printed {awaited!r}, only:", *self.lines])
        self.lines.append(line)
        return line

    def sound(self, *parts):
        """All in one clip, so that its timing is the same however far behind the judge is."""
        clip = save(self._folder / "players.wav", scene(0.3, *parts), SAMPLE_RATE)
        subprocess.run(["paplay", clip], check=True, timeout=PATIENCE_S)


@contextmanager
def a_game(folder, *arguments):
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with running([*JUDGE, "play", "--terminal", *arguments], encoding="utf-8", **streams) as process:
        yield Players(process, folder)
