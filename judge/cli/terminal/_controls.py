"""The keys that either game has, and lines that are typed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Generic, TypeVar

from judge._errors import InputError, JudgeError
from judge.cli.terminal._frame import Sheet
from judge.cli.terminal._keyboard import BACKSPACE, DOWN, ENTER, ESCAPE, RIGHT, UP
from judge.cli.terminal._keys import SEATS
from judge.games import _moves as moves
from judge.table._chip_view import ChipView, Secret
from judge.table._either_game import GameName
from judge.table._party import Party
from judge.table._settings import CHOICES
from judge.table._song_view import View
from judge.table._storage import StorageError
from lyric_corpus import SongbookError

_LONGEST_LINE = 200
_PLAIN: dict[str, moves.Move] = {
    "y": moves.Answer(yes=True),
    "n": moves.Answer(yes=False),
    "c": moves.Challenge(),
    "u": moves.Undo(),
    "r": moves.Redo(),
}

ViewT = TypeVar("ViewT", bound=View | ChipView)
_Side = TypeVar("_Side")


@dataclass(frozen=True)
class Question:
    text: str
    then: Callable[[str], None]
    line: str = ""
    takes_one_key: bool = False
    lapses: bool = False  # when the game moves on, because it was answered aloud

    def __str__(self) -> str:
        return self.text if self.takes_one_key else f"{self.text}: {self.line}▏"


class Controls(ABC, Generic[ViewT]):
    game: ClassVar[GameName]
    help: ClassVar[Sequence[tuple[str, str]]]

    def __init__(self, party: Party) -> None:
        self._party = party
        self._turn: tuple[int, str] | None = None
        self.question: Question | None = None
        self.sheet: Sheet | None = None
        self.notice = ""
        self.wants_to_quit = False

    @property
    def secret(self) -> Secret | None:
        """What one player has asked to see just now."""
        return None

    def hints(self, view: ViewT) -> list[str]:
        if self.question:
            return ["Esc never mind"] if self.question.takes_one_key else ["Enter done", "Esc never mind"]
        if self.sheet:
            return ["Any key goes back to the game"]
        return [
            *(["Space resume", "h settings", "q quit"] if view.is_paused else self._hints(view)),
            "? all keys",
        ]

    def follow(self, view: ViewT) -> None:
        """Clears away what the game has left behind."""
        if self._turn not in (None, turn := (view.round, view.phase)):
            self._move_on()
        self._turn = turn

    def press(self, key: str, view: ViewT) -> None:
        self.notice = self._party.answer = ""
        try:
            if key in (UP, DOWN):
                self._scroll(1 if key == DOWN else -1)
            elif self.question:
                self._type(self.question, key)
            elif self.sheet or key == ESCAPE:
                self.sheet = None
            else:
                self._command(key.lower(), view)
        except StorageError:
            raise
        except (JudgeError, SongbookError) as error:
            self.notice = str(error)

    @abstractmethod
    def _hints(self, view: ViewT) -> list[str]:
        """The keys that matter now, the most useful first."""

    def _move_on(self) -> None:
        self.notice = ""
        # The rest of a word that is being typed would be taken for commands.
        if not self.question or (self.question.lapses and not self.question.line):
            self.question = self.sheet = None

    def _tap(self, move: moves.Move) -> None:
        """Whoever presses a key is looking at the screen, so a refusal is shown and not spoken."""

        def reply(refusal: str) -> None:
            self._party.answer = refusal or self._party.answer

        self._party.playing().tap(move, reply=reply)

    def _scroll(self, rows: int) -> None:
        if sheet := self.sheet:
            self.sheet = replace(sheet, first=min(max(sheet.first + rows, 0), len(sheet.rows) - 1))

    def _type(self, question: Question, key: str) -> None:
        if key in (ENTER, ESCAPE) or question.takes_one_key:
            sheet, self.question, self.sheet = self.sheet, None, None
            answer = key.lower() if len(key) == 1 else question.line.strip() if key == ENTER else ""
            try:
                if answer:
                    question.then(answer)
            except InputError:
                self.question, self.sheet = replace(question, line=""), sheet
                raise
        elif key == BACKSPACE:
            self.question = replace(question, line=question.line[:-1])
        elif len(key) == 1:
            self.question = replace(question, line=(question.line + key)[:_LONGEST_LINE])

    def _command(self, key: str, view: ViewT) -> None:
        """A game's controls take their own keys, and pass on the rest."""
        party = self._party
        match key:
            case _ if key in _PLAIN:
                self._tap(_PLAIN[key])
            case " " | "p":
                self._tap(moves.Resume() if view.is_paused else moves.Pause())
            case "l":
                party.play_take()
            case "m":
                party.change_setting("sound", "off" if party.settings.sound else "on")
                self.notice = "My sound is on." if party.settings.sound else "I'm muted. Press m to hear me."
            case "h":
                self._show_settings()
            case "e" if party.is_unfinished:
                self._confirm(
                    "End the game now? The side in front wins.", lambda: self._tap(moves.EndEarly())
                )
            case "q" if party.is_unfinished:
                self._confirm("Quit? The game is saved, and you can go on with it later.", self._quit)
            case "q":
                self._confirm("Quit?", self._quit)
            case "?":
                self.sheet = Sheet("The keys, and what to say instead", self.help)
            case _:
                self.notice = self._for_a_stray(key, view)

    def _for_a_stray(self, key: str, view: ViewT) -> str:
        return "That key does nothing now."

    def _seated(self, key: str, sides: Sequence[_Side]) -> _Side:
        return sides[place_of(str(SEATS.index(key) + 1), sides)]

    def _turn_dispute(self, arrow: str, disputed: int, others: Iterable[int]) -> None:
        attempts = sorted({disputed, *others})
        place = attempts.index(disputed) + (1 if arrow == RIGHT else -1)
        self._tap(moves.Challenge(attempts[place % len(attempts)]))

    def _confirm(self, text: str, then: Callable[[], None]) -> None:
        def answer(key: str) -> None:
            if key == "y":
                then()

        self.question = Question(f"{text} Press y or n.", answer, takes_one_key=True)

    def _quit(self) -> None:
        self.wants_to_quit = True

    def _show_settings(self) -> None:
        settings = self._party.settings
        names = [name for name, choice in CHOICES.items() if self.game in choice.games]
        rows = [
            (f"{place:>2} {settings.shown(name):>7}", CHOICES[name].meaning)
            for place, name in enumerate(names, 1)
        ]
        self.sheet = Sheet("House rules and settings. I remember them", rows)
        self.question = Question(
            "To change one, type its number", lambda number: self._change(names[place_of(number, names)])
        )

    def _change(self, name: str) -> None:
        def change(value: str) -> None:
            self._party.change_setting(name, value)
            self._show_settings()

        if numbers := CHOICES[name].numbers:
            self._show_settings()
            self.question = Question(f"{CHOICES[name].meaning} ({numbers[0]} to {numbers[-1]})", change)
        elif words := CHOICES[name].words:
            change(words[(words.index(self._party.settings.shown(name)) + 1) % len(words)])
        else:
            change("off" if self._party.settings.shown(name) == "on" else "on")


def place_of(number: str, among: Sequence[object]) -> int:
    if number not in map(str, range(1, len(among) + 1)):
        raise InputError(f"Choose a number from 1 to {len(among)}.")
    return int(number) - 1
