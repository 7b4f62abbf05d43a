"""A song game while one move is being made."""

from dataclasses import replace
from typing import Any

from judge.games._draft import LEAST_TIME_LEFT_S, BaseDraft
from judge.games._refusal import RefusedError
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


class Draft(BaseDraft[Game]):
    def change_pawn(self, name: str, **changes: Any) -> None:
        pawns = (replace(pawn, **changes) if pawn.name == name else pawn for pawn in self.game.pawns)
        self.change(pawns=tuple(pawns))

    def change_contest(self, place: int = -1, **changes: Any) -> None:
        contests = list(self.game.contests)
        contests[place] = replace(contests[place], **changes)
        self.change(contests=tuple(contests))

    def change_attempt(self, attempt: int, **changes: Any) -> None:
        place = self.game.place_of(attempt)
        attempts = self.game.contests[place].attempts
        self.change_contest(
            place,
            attempts=tuple(replace(each, **changes) if each.id == attempt else each for each in attempts),
        )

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
        if isinstance(self.game.phase, Naming | Rolling | Voting | Picking):
            self.wait_for(self.game.phase)

    def open_contest(
        self,
        kind: ContestKind,
        singers: list[str],
        wanted: Wanted,
        *,
        seconds: int = 0,
        delay_s: float = 0.0,
        from_s: float | None = None,
    ) -> None:
        game = self.game
        from_s = game.now_s if from_s is None else from_s
        starts_s = from_s + delay_s
        opens_s = starts_s if kind == "proof" else from_s  # a card may be sung as soon as it is understood
        buzzer_s = starts_s + (seconds or game.rules.clock_seconds)
        contest = Contest(kind, tuple(singers), wanted, opens_s, starts_s, buzzer_s)
        self.change(phase=Singing(), due_s=None, contests=(*game.contests, contest))
        if game.is_paused:  # a take from before the pause led to it, and none of its time has run
            self.change(held_s=game.now_s)

    def put_off_clock(self, until_s: float) -> None:
        """Singing still counts from when it would have."""
        contest = self.game.contest
        later_s = max(0.0, until_s - contest.starts_s)
        self.change_contest(starts_s=contest.starts_s + later_s, buzzer_s=contest.buzzer_s + later_s)

    def restart_clocks(self, stopped_s: float) -> None:
        self.note_stop(stopped_s)
        game = self.game
        if game.buzzer_s is not None:
            contest = game.contest
            starts_s = game.now_s + max(0.0, contest.starts_s - stopped_s)
            left_s = max(contest.buzzer_s - max(stopped_s, contest.starts_s), LEAST_TIME_LEFT_S)
            self.change_contest(starts_s=starts_s, buzzer_s=starts_s + left_s)
            if contest.opens_s > stopped_s:
                self.change_contest(opens_s=game.now_s + contest.opens_s - stopped_s)

    def move(self, name: str, steps: int) -> None:
        board, old = self.game.setup.board, self.game.pawn(name).position
        if (new := board.within(old + steps)) != old:
            self.change_pawn(name, position=new)
            self.change(challenge_earned=self.game.challenge_earned or new == board.finish)
            self._tell_of_move(name, old, new)

    def go_back_to(self, earlier: Game) -> None:
        present = self.game
        super().go_back_to(earlier)
        positions = {pawn.name: pawn.position for pawn in earlier.pawns}
        for pawn in present.pawns:
            if (position := positions.get(pawn.name, START)) != pawn.position:
                self._tell_of_move(pawn.name, pawn.position, position)

    def end(self, winners: list[str]) -> None:
        self.change(phase=Over(tuple(winners)), due_s=None, drawn=None)
        self.announce(winners)

    def note_stop(self, stopped_s: float) -> None:
        game = self.game
        if game.contests:
            self.change_contest(stops=(*game.contest.stops, (stopped_s, game.now_s)))
        self.wait_again()

    def _tell_of_move(self, name: str, old: int, new: int) -> None:
        space = {START: "Start", self.game.setup.board.finish: "Finish"}.get(new, new)
        way = "moves" if new > old else "goes back"
        self.tell("moved", f"{name} {way} to {space}.", side=name, steps=(old, new))
