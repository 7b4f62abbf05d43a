"""Learns a voice from each take whose singer the table names, and knows it when it sings again."""

from collections.abc import Sequence
from dataclasses import replace

from judge.audio._chunks import Samples
from judge.games.songs import _moves as moves
from judge.games.songs._attempts import attempt_id
from judge.games.songs._singers import awaits_its_singer
from judge.games.songs._state import Game, Named
from judge.hearing._recognition import are_muddled, recognise
from judge.hearing._two_voices import before_others_join, begin_together
from judge.hearing._voiceprint import voiceprint
from judge.table._table import Table
from judge.table._voices import KnownVoices, Voices


class SongVoices(Voices):
    _table: Table[Game]
    _followed: tuple[Named, ...] = ()

    def adopt(self, known: KnownVoices) -> None:
        self.known, self._followed = known, self._table.game.named

    def follow(self) -> None:
        before, self._followed = self._followed, self._table.game.named
        if before is not self._followed:
            self._learn(
                [each for each in self._followed if each not in before],
                [each for each in before if each not in self._followed],
            )

    def told_apart(self, sing: moves.Sing, *, will_grow: bool = False) -> moves.Sing:
        """The move, with whatever can be said of who sang. Its take must have been kept."""
        if self.known is None or sing.ruling.reason in ("not_sung", "late"):
            return sing
        sound = self._sound_of(attempt_id(sing.ruling))
        if sound is None or begin_together(sound):
            return replace(sing, is_shared=sound is not None)
        if sing.ruling.ruling == "reject":
            return sing
        return replace(sing, singer=self._singer_of(sound, will_grow=will_grow))

    def heard_out(self, attempt: int, at_s: float) -> moves.Recognise | None:
        """The kept take has been replaced by the whole of it. Gives the move that names its singer."""
        self.follow()
        game = self._table.game
        self._learn([each for each in game.named if each.attempt == attempt], [])
        if not awaits_its_singer(game, attempt) or (sound := self._sound_of(attempt)) is None:
            return None
        singer = self._singer_of(sound, will_grow=False)
        return moves.Recognise(attempt, singer, at_s=at_s) if singer else None

    def _singer_of(self, sound: Samples, *, will_grow: bool) -> str | None:
        self.follow()
        people = self.people
        voice = voiceprint(before_others_join(sound)) if any(person.takes for person in people) else None
        person = recognise(voice, people, will_grow=will_grow) if voice else None
        return person.name if person and not are_muddled(people) else None

    def _learn(self, new: Sequence[Named], withdrawn: Sequence[Named]) -> None:
        sounds = {each.attempt: (each.singer, self._sound_of(each.attempt)) for each in new}
        self._teach(sounds, [each.attempt for each in withdrawn])
