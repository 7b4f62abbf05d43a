"""What the judge says and sounds in the song game."""

import math
from collections.abc import Iterator, Sequence

from judge.audio._cues import Cue
from judge.games._events import Event
from judge.games.songs._state import Calling, Game, Naming, Voting
from judge.table._script import Script, SoundedClock
from judge.table._song_view import attempt_in_sight

_UNSPOKEN = ("trigger", "scored", "moved")


class SongScript(Script[Game]):
    def words(self, game: Game, events: Sequence[Event], answer: str) -> Iterator[str]:
        is_opening = game.round <= 1 and not game.contests
        for event in events:
            if event.type == "challenge":
                yield "Does it count?" if game.dispute else ""
            elif event.ruling and event.ruling.ruling == "accept":
                yield "" if _fell_by_voice(game, event) else "That counts!"
            elif event.type not in _UNSPOKEN and not (is_opening and event is not events[-1]):
                yield event.text
        yield answer
        if events and not game.is_held:
            if isinstance(game.phase, Naming):
                yield "Who sang?"
            elif isinstance(game.phase, Voting) and game.drawn and events[-1].type == "card":
                yield game.drawn.card.question

    def clock(self, game: Game) -> SoundedClock | None:
        if isinstance(game.phase, Calling):  # the delay count
            return None if game.due_s is None else SoundedClock(-math.inf, game.due_s, has_start_sound=False)
        return None if game.buzzer_s is None else SoundedClock(game.contest.starts_s, game.buzzer_s)

    def worth_hearing(self, game: Game) -> list[int]:
        """The take in dispute or last ruled on, and the one that it is said to repeat."""
        if (attempt := attempt_in_sight(game)) is None:
            return []
        return [attempt.id, *([attempt.repeats.attempt] if attempt.repeats else [])]

    def cue(self, game: Game, events: Sequence[Event]) -> Cue | None:
        cue = super().cue(game, events)
        return "no" if cue != "win" and any(_fell_by_voice(game, event) for event in events) else cue

    def waits_for_reading(self, game: Game) -> bool:
        return game.attended and game.drawn is not None


def _fell_by_voice(game: Game, event: Event) -> bool:
    return any(each.id == event.attempt and each.fell_by_voice for each in game.shown_attempts)
