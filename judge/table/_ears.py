"""The Whisper models that a judge listens with."""

import logging
import threading

from judge._errors import ModelError
from judge.hearing._candidates import Lyrics
from judge.hearing._ear import Ear
from judge.hearing._manner import Probe
from judge.hearing._order_ear import OrderEar
from judge.hearing._weights import pinned
from judge.hearing._whisper import Whisper

log = logging.getLogger(__name__)

FIRST_MODEL = "base"
SECOND_MODEL = "small"  # three times slower, so it hears only the takes in doubt


class Ears:
    """With `hurried`, a larger model that has yet to be downloaded comes in the background."""

    def __init__(self, engine: str, model: str | None, *, offline: bool, hurried: bool = False) -> None:
        self.engine, self.model = engine, model
        self._whisper = Whisper(model or FIRST_MODEL, engine, offline=offline)
        self._probe = Probe.for_model(self._whisper.weights.name)
        self.larger: Whisper | None = None
        self.is_awaiting_larger = False
        if model is not None:
            return
        if hurried and not offline and not (pinned(SECOND_MODEL).folder / "model.safetensors").exists():
            self.is_awaiting_larger = True
            threading.Thread(target=self._fetch_larger, daemon=True).start()
        else:
            self._load_larger(offline=offline)

    def for_singing(self, lyrics: Lyrics) -> Ear:
        return Ear(lyrics, self._whisper, self._probe, self.larger)

    def for_orders(self) -> OrderEar:
        return OrderEar(self._whisper, self._probe, self.larger)

    def _fetch_larger(self) -> None:
        from huggingface_hub.utils.tqdm import disable_progress_bars

        disable_progress_bars()  # they would be drawn over the game
        self._load_larger(offline=False)
        self.is_awaiting_larger = False
        if self.larger:
            log.info("Whisper %s has arrived, so I hear better from now on.", SECOND_MODEL)

    def _load_larger(self, *, offline: bool) -> None:
        try:
            self.larger = Whisper(SECOND_MODEL, self.engine, offline=offline)
        except ModelError as error:
            log.warning("The judge will use Whisper %s alone, and ask more often. %s", FIRST_MODEL, error)
