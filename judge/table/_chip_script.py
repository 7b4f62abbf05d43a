"""What the judge says and sounds in the chip game. No event names the item before its turn is over."""

from collections.abc import Iterator, Sequence

from judge.games._events import Event
from judge.games.chips._state import Game
from judge.table._script import Script, SoundedClock


class ChipScript(Script[Game]):
    def words(self, game: Game, events: Sequence[Event], answer: str) -> Iterator[str]:
        is_won = any(event.type == "chips_won" for event in events)
        for event in events:
            if event.type == "challenge":
                yield event.text.removeprefix("Challenge! ") if game.dispute else ""
            elif event.ruling and event.ruling.ruling == "accept":
                yield "" if is_won else event.text  # the chime has said so, and the chips will
            elif event.type != "spin":
                yield event.text
        yield answer

    def clock(self, game: Game) -> SoundedClock | None:
        """Ticks would tell how long the top has left. A steal follows a buzzer or a foul's own sound."""
        if game.buzzer_s is None or game.turn is None or game.turn.clock is None:
            return None
        is_steal = game.phase == "steal"
        starts_s = game.turn.clock.starts_s
        return SoundedClock(starts_s, game.buzzer_s, has_start_sound=not is_steal, has_ticks=is_steal)

    def worth_hearing(self, game: Game) -> list[int]:
        attempts = game.played.attempts if game.played else ()
        ruled = [each for each in attempts if each.is_shown]
        attempt = game.disputed or game.question or next(reversed(ruled or attempts), None)
        return [attempt.id] if attempt else []

    def interrupts(self, game: Game, events: Sequence[Event]) -> bool:
        """A team that has fouled goes on guessing until it is told."""
        is_foul = any(event.ruling and event.ruling.reason == "foul" for event in events)
        return is_foul and game.attended and game.phase == "steal"

    def is_needed(self, events: Sequence[Event]) -> bool:
        return any(event.type == "turn" for event in events)
