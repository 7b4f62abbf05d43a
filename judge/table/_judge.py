"""The judge, as the command line and other programs use it."""

import logging
import os
from collections.abc import Iterable

from judge._errors import MicrophoneError
from judge.audio._clip import read_clip
from judge.audio._microphone import MUTED, Microphone
from judge.audio._recording import Recording
from judge.hearing._whisper import DEFAULT_ENGINE
from judge.ruling._ruling import Ruling
from judge.table._ears import Ears
from judge.table._referee import Referee
from judge.table._terms import DEADLINE_S, Terms
from lyric_corpus._song import Song
from lyric_corpus._songbook import Songbook

log = logging.getLogger(__name__)


class Judge:
    """Loads Whisper once, downloading it if need be, and then rules on any number of attempts.

    Without a `model`, base hears every take and small hears those in doubt. Tiny, base or small
    listens alone. A larger model, or a folder, takes small's place.
    """

    def __init__(
        self,
        songbook: Songbook | None = None,
        *,
        engine: str = DEFAULT_ENGINE,
        model: str | os.PathLike[str] | None = None,
        offline: bool = False,
    ) -> None:
        self.songbook = Songbook() if songbook is None else songbook
        self._ear = Ears(engine, model, offline=offline).for_singing(self.songbook)
        self._ear.warm_up()

    def check(
        self,
        clip: str | os.PathLike[str],
        word: str,
        *,
        deadline: float = DEADLINE_S,
        used: Iterable[str | Song] = (),
        realtime: bool = False,
        strictness: str = "normal",
    ) -> Ruling:
        """Rules on a recording. `deadline` is the buzzer, in seconds from its start."""
        terms = Terms.parse(self.songbook, word, deadline, used, strictness)
        return self._rule_on_recording(Recording(read_clip(clip), realtime=realtime), terms)

    def listen(
        self,
        word: str,
        *,
        deadline: float = DEADLINE_S,
        used: Iterable[str | Song] = (),
        device: str | None = None,
        strictness: str = "normal",
    ) -> Ruling:
        """Rules on what the microphone hears from now on."""
        terms = Terms.parse(self.songbook, word, deadline, used, strictness)
        with Microphone(device) as microphone:
            return self._rule_on_microphone(microphone, terms)

    def _rule_on_recording(self, recording: Recording, terms: Terms) -> Ruling:
        return Referee(self._ear, terms).listen(recording)

    def _rule_on_microphone(self, microphone: Microphone, terms: Terms) -> Ruling:
        ruling = Referee(self._ear, terms).listen(microphone, endless=True)
        if not microphone.has_signal:
            raise MicrophoneError(MUTED)
        if microphone.check.warning:
            log.warning("%s", microphone.check.warning)
        if microphone.lost_s or microphone.overflows:
            log.warning(
                "Some sound was lost (%.1f s, and %d overflows), so the ruling may have missed something.",
                microphone.lost_s,
                microphone.overflows,
            )
        return ruling
