"""What a game asks a singer for: usually one word, but a card may want two, one of many, or any song."""

from dataclasses import dataclass, replace

from judge.ruling._confidence import Strictness
from judge.ruling._evidence import Evidence
from judge.ruling._ledger import Ledger
from judge.ruling._rules import rule
from judge.ruling._ruling import Ruling
from judge.ruling._trigger import TriggerWord

_NO_BUZZER = float("inf")  # the game keeps the time
_BEST_FIRST = ("ok", "unsure", "unknown_song", "song_used")


@dataclass(frozen=True)
class Wanted:
    words: tuple[str, ...]  # none: any song will do
    all_of_them: bool = False

    def rule(
        self,
        evidence: Evidence,
        ledger: Ledger,
        *,
        other_forms_count: bool = False,
        speech_counts: bool = False,
        strictness: Strictness = "normal",
    ) -> Ruling:
        triggers = [TriggerWord(word, other_forms_count) for word in self.words]
        if len(triggers) > 1 and not self.all_of_them:
            # Among many words, one is always nearly like something that was sung.
            triggers = [each for each in triggers if _is_anywhere(each, evidence)] or triggers[:1]
        triggers = triggers or [TriggerWord(word.key) for word in evidence.words] or [TriggerWord("la")]
        rulings = [
            rule(evidence, each, ledger, _NO_BUZZER, speech_counts=speech_counts, strictness=strictness)
            for each in triggers
        ]
        ruling = (max if self.all_of_them else min)(rulings, key=_rank)
        if len(self.words) > 1 and not self.all_of_them and ruling.reason == "no_trigger":
            return replace(ruling, explanation="I didn't hear a word that fits the card.")
        if len(self.words) != 1 and ruling.ruling == "accept" and ruling.song:
            return replace(ruling, explanation=f"That counts! You sang “{ruling.song.title}”.")
        return ruling


def _is_anywhere(trigger: TriggerWord, evidence: Evidence) -> bool:
    readings = [evidence.words, *([each.word for each in song.words] for song in evidence.candidates)]
    return any(trigger.places([word.key for word in words]) for words in readings)


def _rank(ruling: Ruling) -> tuple[int, bool]:
    place = _BEST_FIRST.index(ruling.reason) if ruling.reason in _BEST_FIRST else len(_BEST_FIRST)
    return place, ruling.default == "reject"
