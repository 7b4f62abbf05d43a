"""A game while one move is being made. If the move is refused, the draft is thrown away."""

from dataclasses import dataclass, field, replace
from typing import Any

from judge.games._events import Event, EventType
from judge.games._refusal import RefusedError
from judge.games._sides import listed
from judge.games.songs._board import START
from judge.games.songs._state import (
    Contest,
    ContestKind,
    Game,
    Naming,
    Over,
    Pawn,
    Phase,
    Picking,
    Rolling,
    Singing,
    Voting,
)
from judge.ruling._wanted import Wanted

LEAST_TIME_LEFT_S = 5.0  # a clock that was stopped goes on with at least this


@dataclass
class Draft:
    game: Game
    events: list[Event] = field(default_factory=list)

    def tell(self, kind: EventType, text: str, **details: Any) -> None:
        self.events.append(Event(type=kind, at_s=self.game.now_s, text=text, **details))

    def change(self, **changes: Any) -> None:
        self.game = replace(self.game, **changes)

    def change_pawn(self, name: str, **changes: Any) -> None:
        pawns = (replace(pawn, **changes) if pawn.name == name else pawn for pawn in self.game.pawns)
        self.change(pawns=tuple(pawns))

    def change_contest(self, place: int = -1, **changes: Any) -> None:
        contests = list(self.game.contests)
        contests[place] = replace(contests[place], **changes)
        self.change(contests=tuple(contests))

    def change_attempt(self, attempt: int, **changes: Any) -> None:
        place = self.place_of(attempt)
        attempts = self.game.contests[place].attempts
        self.change_contest(
            place,
            attempts=tuple(replace(each, **changes) if each.id == attempt else each for each in attempts),
        )

    def place_of(self, attempt: int) -> int:
        """Which of the round's contests holds the attempt."""
        contests = enumerate(self.game.contests)
        return next(place for place, contest in contests for each in contest.attempts if each.id == attempt)

    def side_called(self, name: str) -> Pawn:
        for pawn in self.game.playing:
            if pawn.side.answers_to(name):
                return pawn
        raise RefusedError(f"Nobody called “{name}” is playing.")

    def wait_for(self, phase: Phase) -> None:
        """People are waited for as long as they like. A recording cannot be."""
        self.change(phase=phase, due_s=None)
        if not self.game.attended:
            self.start_waiting()

    def ask_again(self) -> None:
        """For a question that was put to people and is now put to a recording, or the other way round."""
        if isinstance(self.game.phase, Naming | Rolling | Voting | Picking):
            self.wait_for(self.game.phase)

    def start_waiting(self) -> None:
        self.change(due_s=self.game.now_s + self.game.wait_s)

    def open_contest(
        self, kind: ContestKind, singers: list[str], wanted: Wanted, *, seconds: int = 0, delay_s: float = 0.0
    ) -> None:
        now_s = self.game.now_s
        starts_s = now_s + delay_s
        opens_s = starts_s if kind == "proof" else now_s  # a card may be sung as soon as it is understood
        buzzer_s = starts_s + (seconds or self.game.rules.clock_seconds)
        contest = Contest(kind, tuple(singers), wanted, opens_s, starts_s, buzzer_s)
        self.change(phase=Singing(), due_s=None, contests=(*self.game.contests, contest))

    def restart_clocks(self, stopped_s: float) -> None:
        """A question gets all of its time again, and a contest the time that was left."""
        game = self.game
        if game.due_s is not None:
            self.start_waiting()
        if game.buzzer_s is not None:
            contest = game.contest
            starts_s = game.now_s + max(0.0, contest.starts_s - stopped_s)
            left_s = max(contest.buzzer_s - max(stopped_s, contest.starts_s), LEAST_TIME_LEFT_S)
            opens_s = game.now_s + max(0.0, contest.opens_s - stopped_s)
            self.change_contest(opens_s=opens_s, starts_s=starts_s, buzzer_s=starts_s + left_s)

    def move(self, name: str, steps: int) -> None:
        board, old = self.game.setup.board, self.game.pawn(name).position
        if (new := board.within(old + steps)) != old:
            self.change_pawn(name, position=new)
            self.change(challenge_earned=self.game.challenge_earned or new == board.finish)
            self._tell_of_move(name, old, new)

    def go_back_to(self, earlier: Game) -> None:
        """What is no part of the play stays as it is: the time, the house rules and a pause."""
        present = self.game
        self.game = replace(
            earlier,
            now_s=present.now_s,
            held_s=present.now_s,
            rules=present.rules,
            attended=present.attended,
            is_paused=present.is_paused,
        )
        positions = {pawn.name: pawn.position for pawn in earlier.pawns}
        for pawn in present.pawns:
            if (position := positions.get(pawn.name, START)) != pawn.position:
                self._tell_of_move(pawn.name, pawn.position, position)

    def end(self, winners: list[str]) -> None:
        self.change(phase=Over(tuple(winners)), due_s=None, drawn=None)
        if winners:
            verb = "wins" if len(winners) == 1 else "share the win"
            self.tell("game_over", f"{listed(winners)} {verb}!", winners=tuple(winners))

    def _tell_of_move(self, name: str, old: int, new: int) -> None:
        space = {START: "Start", self.game.setup.board.finish: "Finish"}.get(new, new)
        way = "moves" if new > old else "goes back"
        self.tell("moved", f"{name} {way} to {space}.", side=name, steps=(old, new))
