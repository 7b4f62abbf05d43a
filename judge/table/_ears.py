"""The Whisper models that a judge listens with."""

import logging
import os
import threading

from judge._errors import ModelError
from judge.hearing._candidates import Lyrics
from judge.hearing._chip_ear import ChipEar
from judge.hearing._ear import Ear
from judge.hearing._manner import Probe
from judge.hearing._model_folder import weights_of
from judge.hearing._order_ear import OrderEar
from judge.hearing._weights import Weights, pinned
from judge.hearing._whisper import Whisper

log = logging.getLogger(__name__)

FIRST_MODEL = "base"
SECOND_MODEL = "small"  # three times slower, so it hears only the takes in doubt
FIRST_HEARERS = ("tiny", "base", "small")  # the others are too slow for every take, and have no singing probe


def models_for(choice: str | os.PathLike[str] | None) -> tuple[Weights, Weights | None]:
    """The model that hears every take, and the one that hears those in doubt."""
    chosen = pinned(SECOND_MODEL) if choice is None else weights_of(choice)
    if choice is not None and chosen.name in FIRST_HEARERS:
        return chosen, None
    return pinned(FIRST_MODEL), chosen


class Ears:
    """With `hurried`, a larger model that has yet to be downloaded comes in the background."""

    def __init__(
        self, engine: str, model: str | os.PathLike[str] | None, *, offline: bool, hurried: bool = False
    ) -> None:
        first, second = models_for(model)
        self.engine = engine
        self.model = None if model is None else (second or first).name  # a folder's is its full path
        self._whisper = Whisper(first.name, engine, offline=offline)
        self._probe = Probe.for_model(self._whisper.weights.name)
        self.larger: Whisper | None = None
        self.awaited: str | None = None  # the model that is on its way
        if second is None:
            return
        if hurried and not offline and not second.is_downloaded:
            self.awaited = second.name
            threading.Thread(target=self._fetch_larger, args=[second.name], daemon=True).start()
        elif model is None:
            self._try_larger(second.name, offline=offline)
        else:
            self.larger = Whisper(second.name, engine, offline=offline)

    def for_singing(self, lyrics: Lyrics) -> Ear:
        return Ear(lyrics, self._whisper, self._probe, self.larger)

    def for_guesses(self) -> ChipEar:
        return ChipEar(self._whisper, self._probe, self.larger)

    def for_orders(self) -> OrderEar:
        return OrderEar(self._whisper, self._probe, self.larger)

    def _fetch_larger(self, name: str) -> None:
        from huggingface_hub.utils.tqdm import disable_progress_bars

        disable_progress_bars()  # they would be drawn over the game
        self._try_larger(name, offline=False)
        self.awaited = None
        if self.larger:
            log.info("Whisper %s has arrived, so I hear better from now on.", name)

    def _try_larger(self, name: str, *, offline: bool) -> None:
        try:
            self.larger = Whisper(name, self.engine, offline=offline)
        except ModelError as error:
            log.warning("The judge will use Whisper %s alone, and ask more often. %s", FIRST_MODEL, error)
