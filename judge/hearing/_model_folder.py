"""A Whisper model that the user keeps in a folder, in Hugging Face's layout. It is only ever read."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from judge._errors import ModelError
from judge.hearing._weights import TENSORS, Weights, models_folder, pinned, pinned_names, sha256

_FILES = ("config.json", "generation_config.json", "tokenizer.json", TENSORS)
_MOST_JSON_BYTES = 20_000_000  # Whisper's tokenizer has under 3 MB
_OTHER_FORMS = {
    "model.safetensors.index.json": "split into several files",
    "pytorch_model.bin": "in PyTorch's format",
    "model.bin": "converted for CTranslate2",
    "ggml*.bin": "converted for whisper.cpp",
}


def weights_of(model: str | os.PathLike[str]) -> Weights:
    """A name comes before a folder that is called the same."""
    if isinstance(model, str) and model in pinned_names():
        return pinned(model)
    path = os.path.expanduser(model)  # noqa: PTH111 (Path's raises on an unknown user)
    if not os.path.exists(path):  # noqa: PTH110 (Path's raises on a name that is too long)
        raise ModelError(
            f"There is no model or folder called {os.fspath(model)!r}. "
            f"Choose from: {', '.join(pinned_names())}, or a folder with {', '.join(_FILES)}."
        )
    return ModelFolder(Path(path).resolve())


class ModelFolder(Weights):
    shortest_window_s = 30  # some models collapse in less

    def __init__(self, path: Path) -> None:
        self.name, self._path = str(path), path
        with self._reading("it"):
            self._check_files()

    @property
    def folder(self) -> Path:
        return models_folder() / f"folder-{hashlib.sha256(os.fsencode(self._path)).hexdigest()[:12]}"

    @cached_property
    def fingerprint(self) -> str:
        """Of the content, because copying and unpacking keep a file's size and date."""
        with self._reading("it"):
            return " ".join(sha256(self._path / filename) for filename in _FILES)

    def fetch(self, filename: str, *, offline: bool) -> Path:
        return self._path / filename

    def read_json(self, filename: str, *, offline: bool) -> Any:
        with self._reading(filename):
            if (self._path / filename).stat().st_size > _MOST_JSON_BYTES:
                raise self.fault(f"{filename} is over {_MOST_JSON_BYTES // 1_000_000} MB")
            return json.loads((self._path / filename).read_bytes())

    def _check_files(self) -> None:
        if not self._path.is_dir():
            raise self.fault(f"it is a file. Give the folder that holds {', '.join(_FILES)}")
        missing = [filename for filename in _FILES if not (self._path / filename).is_file()]
        for pattern, form in _OTHER_FORMS.items() if TENSORS in missing else ():
            if any(self._path.glob(pattern)):
                raise self.fault(f"its weights are {form}, and the judge needs them as one {TENSORS}")
        if missing:
            raise self.fault(f"it has no {' and no '.join(missing)}")

    def check(self) -> None:
        from judge.hearing._soundness import check_model  # brings the model libraries

        with self._reading("it"):
            check_model(self)

    @contextmanager
    def _reading(self, what: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise self.fault(f"{what} cannot be read ({error.strerror or error})") from error
        except (ValueError, RecursionError) as error:
            raise self.fault(f"{what} is damaged ({error})") from error
