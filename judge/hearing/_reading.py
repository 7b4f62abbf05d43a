"""What the grammar makes of a few words."""

from dataclasses import dataclass
from typing import Literal

from judge.hearing import _phrasebook as book
from judge.hearing._orders import Kind
from judge.hearing._phrasebook import Phrase


@dataclass(frozen=True)
class Reading:
    """Words that may be meant for the judge. `unfinished` has only its address; `other` means nothing."""

    kind: Kind | Literal["unfinished", "other"]
    text: str
    start: int  # the address, which is a lead-in or the wake word, runs from here to the body
    body: range
    address: Phrase = ()  # as it should have been heard
    address_likeness: float = 1.0
    body_likeness: float = 1.0
    spelled: bool = False
    stalling: Phrase = ()  # between the address and the body, such as "um"
    heard: Phrase = ()  # the body of a command, a name or a total
    in_past_tense: bool = False  # "that trigger word was mean", unless "is" was misheard

    @property
    def is_announcement(self) -> bool:
        return self.address not in ((), (book.WAKE_WORD,))
