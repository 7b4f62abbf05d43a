"""Whisper's weights. OpenAI's own are pinned, downloaded once, and checked before they are used."""

import errno
import hashlib
import json
import logging
import os
import shutil
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray
from platformdirs import user_cache_path

from judge._errors import ModelError

log = logging.getLogger(__name__)

TENSORS = "model.safetensors"


class Weights(ABC):
    """A model's four files, in Hugging Face's layout."""

    name: str
    shortest_window_s: int

    @property
    @abstractmethod
    def folder(self) -> Path:
        """In the models' folder, for whatever is downloaded or made."""

    @property
    @abstractmethod
    def fingerprint(self) -> str:
        """Changes whenever what was made in `folder` is out of date."""

    @abstractmethod
    def fetch(self, filename: str, *, offline: bool) -> Path: ...

    @abstractmethod
    def check(self) -> None:
        """Raises if the files do not make a Whisper model."""

    @property
    def is_downloaded(self) -> bool:
        return True

    def fault(self, cause: str) -> ModelError:
        return ModelError(f"The model {self.name} cannot be used: {cause}.")

    def sound(self, name: str, tensor: NDArray[np.float32]) -> NDArray[np.float32]:
        """A download that broke off can leave a file of the right size, with zeros in it."""
        if not np.isfinite(tensor).all() or (tensor.ndim > 1 and not tensor.any()):
            raise self.fault(f"{TENSORS} is damaged ({name} is blank or holds no numbers)")
        return tensor

    def alignment_heads(self, *, offline: bool) -> list[list[int]]:
        """Those that follow the sound, as layer and head. Failing a list, openai-whisper's choice."""
        config = self.read_json("config.json", offline=offline)
        layers, heads = config["decoder_layers"], config["decoder_attention_heads"]
        named = self.read_json("generation_config.json", offline=offline).get("alignment_heads")
        # A distilled model may still have the list of the larger one that it came from.
        if named and all(layer < layers and head < heads for layer, head in named):
            return list(named)
        return [[layer, head] for layer in range(layers // 2, layers) for head in range(heads)]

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


@dataclass(frozen=True)
class Pinned(Weights):
    name: str
    repo: str
    revision: str
    files: dict[str, dict[str, Any]]  # the size and SHA-256 of each
    shortest_window_s: int

    @property
    def folder(self) -> Path:
        return models_folder() / f"whisper-{self.name}-{self.revision[:12]}"

    @property
    def fingerprint(self) -> str:
        return ""  # another revision has another folder

    @property
    def is_downloaded(self) -> bool:
        return (self.folder / TENSORS).exists()

    def check(self) -> None:
        """Each file is held against its checksum as it is fetched."""

    def share_downloaded(self) -> float:
        """From 0 to 1. It counts what has come of a file that is still on its way."""
        size = self.files[TENSORS]["bytes"]
        try:
            files = [*self.folder.glob(TENSORS), *self.folder.glob(".cache/**/*.incomplete")]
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


def pinned_names() -> list[str]:
    return list(_pins())


def pinned(name: str) -> Pinned:
    if name not in _pins():
        raise ModelError(f"There is no model called {name!r}. Choose from: {', '.join(_pins())}.")
    return Pinned(name, **_pins()[name])


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@cache
def _pins() -> Any:
    return json.loads((files("judge._models") / "whisper.json").read_bytes())
