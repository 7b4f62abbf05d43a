"""The plain pipeline: stock openai-whisper base, a rapidfuzz scan, and the trigger in the transcript."""

import re
from typing import Any

import torch
from rapidfuzz import fuzz, process

from benchmarks.cases import Case, Clip
from benchmarks.evaluation_set import corpus_rows
from judge.hearing._openai import load_model
from judge.hearing._weights import pinned

_THRESHOLD = 80


class Plain:
    def __init__(self) -> None:
        torch.manual_seed(0)  # the stock decoder samples when it is unsure
        self._model = load_model(pinned("base"), offline=False)
        self._songs = corpus_rows()
        self._lyrics = [_plain(song["lyrics"]) for song in self._songs]
        self._heard: tuple[str, list[str]] | None = None

    def forget(self) -> None:
        self._heard = None

    def rule(self, clip: Clip, case: Case) -> dict[str, Any]:
        if self._heard is None:
            text = _plain(self._model.transcribe(clip.samples, language="en", fp16=False)["text"])
            found = process.extract(
                text, self._lyrics, scorer=fuzz.partial_ratio, score_cutoff=_THRESHOLD, limit=20
            )
            self._heard = text, [self._songs[index]["title"] for *_, index in found]
        text, titles = self._heard
        title = next((title for title in titles if title not in case.removed), None)
        good = len(text.split()) >= 5 and case.word in text.split()
        ruling = "reject" if not good else "accept" if title else "ask"
        return {
            "ruling": ruling,
            "reason": "",
            "heard": text,
            "song": title and {"title": title},
            "onset_s": None,
        }


def _plain(text: str) -> str:
    return " ".join(re.findall(r"[a-z0-9']+", text.lower().replace("’", "'")))
