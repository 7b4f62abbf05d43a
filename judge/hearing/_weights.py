"""OpenAI's Whisper weights: pinned, downloaded once, and checked before they are used."""

import errno
import hashlib
import json
import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from filelock import FileLock
from platformdirs import user_cache_path

from judge._errors import ModelError

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Weights:
    name: str
    repo: str
    revision: str
    files: dict[str, dict[str, Any]]  # the size and SHA-256 of each
    shortest_window_s: int

    @property
    def folder(self) -> Path:
        return models_folder() / f"whisper-{self.name}-{self.revision[:12]}"

    def share_downloaded(self) -> float:
        """From 0 to 1. It counts what has come of a file that is still on its way."""
        size = self.files["model.safetensors"]["bytes"]
        try:
            files = [*self.folder.glob("model.safetensors"), *self.folder.glob(".cache/**/*.incomplete")]
            return min(1.0, float(sum(path.stat().st_size for path in files) / size))
        except OSError:  # it has just been moved into place
            return 1.0

    def is_whole(self, filename: str) -> bool:
        path, pin = self.folder / filename, self.files[filename]
        return path.is_file() and path.stat().st_size == pin["bytes"] and sha256(path) == pin["sha256"]

    def fetch(self, filename: str, *, offline: bool) -> Path:
        """One of the files, whole. It is downloaded if it is missing or damaged."""
        with self.changing():
            if not self.is_whole(filename):
                if offline:
                    raise ModelError(
                        f"Whisper {self.name} is missing or damaged, and cannot be fetched offline. "
                        f"While online, run: judge demo --model {self.name}"
                    )
                self._download(filename)
        return self.folder / filename

    def read_json(self, filename: str, *, offline: bool) -> Any:
        return json.loads(self.fetch(filename, offline=offline).read_bytes())

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Turns a fault of the disk into advice."""
        try:
            yield
        except OSError as error:
            cause = (
                "the disk is full. Free some space"
                if error.errno == errno.ENOSPC
                else error.strerror or error
            )
            raise ModelError(
                f"Whisper {self.name} cannot be saved in {self.folder.parent}: {cause}. "
                "JUDGE_MODELS chooses another folder."
            ) from error

    def lock(self, job: str) -> FileLock:
        """Keeps two judges from doing the same job on the folder at once."""
        self.folder.mkdir(parents=True, exist_ok=True)
        return FileLock(self.folder / f"{job}.lock")

    def _download(self, filename: str) -> None:
        from huggingface_hub import hf_hub_download

        path, size = self.folder / filename, self.files[filename]["bytes"]
        with self.lock("download"):
            if self.is_whole(filename):
                return
            path.unlink(missing_ok=True)
            if shutil.disk_usage(self.folder).free < size:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            if filename.endswith(".safetensors"):
                log.info("Downloading Whisper %s (%d MB). This happens once.", self.name, size // 1_000_000)
            try:
                hf_hub_download(
                    self.repo, filename, revision=self.revision, local_dir=self.folder, token=False
                )
            except Exception as error:  # the hub passes on the errors of whichever HTTP client it uses
                if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EACCES, errno.EROFS):
                    raise
                raise ModelError(
                    f"Whisper {self.name} cannot be downloaded from Hugging Face ({type(error).__name__}). "
                    "Check the internet connection and try again: the network is needed only once."
                ) from error
            if not self.is_whole(filename):
                path.unlink(missing_ok=True)
                raise ModelError(f"The download of Whisper {self.name} was damaged on its way. Try again.")


def models_folder() -> Path:
    return Path(
        os.environ.get("JUDGE_MODELS") or user_cache_path("singing-judge", appauthor=False)
    ).expanduser()


def pinned(name: str) -> Weights:
    if name not in _pins():
        raise ModelError(f"There is no model called {name!r}. Choose from: {', '.join(_pins())}.")
    return Weights(name, **_pins()[name])


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@cache
def _pins() -> Any:
    return json.loads((files("judge._models") / "whisper.json").read_bytes())
