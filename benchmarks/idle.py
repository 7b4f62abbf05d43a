"""How much of one core `judge play` uses while the room is quiet, on the virtual microphone. Linux only.

python -m benchmarks.idle [--seconds N] [--screen terminal|web]

A game is on, with default settings, and waits for a word. The web screen has a socket connected, as its page
would. The time is that of all the judge's threads, without the sound server's and the browser's.
"""

import argparse
import os
import pty
import re
import subprocess
import sys
import termios
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from websockets.sync.client import connect

from benchmarks.round_scripts import PLAYERS
from benchmarks.virtual_microphone import running, virtual_microphone
from judge.audio._chunks import SAMPLE_RATE
from judge.audio._wav import WavWriter

_MOST_SHARE = 0.05
_HISS_RMS = 0.001  # -60 dB, as from a laptop's microphone
_SETTLING_S = 12.0  # the judge greets the table first
_START_UP_S = 300
_PLAY = [sys.executable, "-m", "judge", "play", "--offline", "--players", ",".join(PLAYERS)]


@contextmanager
def in_terminal() -> Iterator[int]:
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (30, 100))

    def drain() -> None:
        with suppress(OSError):
            while os.read(ours, 65536):
                pass

    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with running([*_PLAY, "--terminal"], env=os.environ | {"TERM": "xterm-256color"}, **streams) as judge:
        os.close(theirs)
        shown = b""
        while b"Tunesmith" not in shown:
            shown += os.read(ours, 65536)
        threading.Thread(target=drain, daemon=True).start()
        yield judge.pid
        _check_alive(judge)


@contextmanager
def on_page() -> Iterator[int]:
    command = [*_PLAY, "--port", "0", "--no-browser"]
    with running(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as judge:
        port = next(
            found[1] for line in judge.stderr or () if (found := re.search(rb"localhost:(\d+)", line))
        )
        with connect(f"ws://localhost:{int(port)}/socket", proxy=None) as socket:
            while '"phase": "calling"' not in str(socket.recv(_START_UP_S)):
                pass
            threading.Thread(target=deque, args=[socket, 0], daemon=True).start()
            yield judge.pid
            _check_alive(judge)


def _check_alive(judge: subprocess.Popen[bytes]) -> None:
    if judge.poll() is not None:
        raise RuntimeError("The judge stopped early, so that figure does not count.")


def processor_s(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def main() -> None:
    screens = {"terminal": in_terminal, "web": on_page}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.idle", description=__doc__)
    parser.add_argument("--seconds", type=int, default=120)
    parser.add_argument("--screen", choices=screens)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch, virtual_microphone():
        hiss = Path(scratch) / "hiss.wav"
        with WavWriter(hiss) as file:
            length = (_START_UP_S + options.seconds) * SAMPLE_RATE
            file.write(np.random.default_rng(0).normal(0, _HISS_RMS, length).astype(np.float32))
        for name in [options.screen] if options.screen else screens:
            os.environ["JUDGE_HOME"] = str(Path(scratch) / name)
            with running(["paplay", str(hiss)]), screens[name]() as pid:
                time.sleep(_SETTLING_S)
                before_s = processor_s(pid)
                time.sleep(options.seconds)
                share = (processor_s(pid) - before_s) / options.seconds
            print(
                f"{name}: {share:.1%} of one core over {options.seconds} s."
                f" Target: at most {_MOST_SHARE:.0%}, {'met' if share <= _MOST_SHARE else 'MISSED'}.",
                flush=True,
            )


if __name__ == "__main__":
    main()
