"""A private PulseAudio. What `paplay` plays arrives at the default microphone of new processes."""

import os
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch


@contextmanager
def virtual_microphone() -> Iterator[subprocess.Popen[bytes]]:
    with TemporaryDirectory() as folder:  # a socket's path must be short
        socket = Path(folder) / "pulse" / "native"
        variables = {"XDG_RUNTIME_DIR": folder, "XDG_CONFIG_HOME": folder, "PULSE_SERVER": f"unix:{socket}"}
        modules = ["-L", "module-native-protocol-unix", "-L", "module-null-sink norewinds=1"]
        command = ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", *modules]
        with patch.dict(os.environ, variables), running(command, stderr=subprocess.DEVNULL) as server:
            while subprocess.run(["pactl", "info"], capture_output=True).returncode:
                if server.poll() is not None:
                    raise RuntimeError("PulseAudio did not start")
                time.sleep(0.1)
            yield server


@contextmanager
def running(command: Sequence[object], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(list(map(str, command)), **options) as process:
        try:
            yield process
        finally:
            process.kill()
