"""What each key does."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from judge._errors import InputError, JudgeError
from judge.cli.terminal._keyboard import BACKSPACE, ENTER, ESCAPE, LEFT, RIGHT
from judge.games._sides import Side
from judge.games.songs import _moves as moves
from judge.table._party import Party
from judge.table._settings import CHOICES
from judge.table._storage import StorageError
from judge.table._view import View
from lyric_corpus import SongbookError

_LONGEST_LINE = 200
_SEATS = "1234567890"
_PLAIN: dict[str, moves.Move] = {
    "y": moves.Answer(yes=True),
    "n": moves.Answer(yes=False),
    "u": moves.Undo(),
    "r": moves.Redo(),
    "d": moves.CountDown(),
    "g": moves.GiveUp(),
    "k": moves.PlayCard(),
}


class Key(NamedTuple):
    key: str
    said: str  # after "Judge,"
    meaning: str


HELP = (
    Key("Enter", "the word is …", "Type the word, or the total of real dice"),
    Key("1 to 0", "Ann", "Say who sang"),
    Key("y, n", "yes, no", "Answer a question, or give the table's vote"),
    Key("c", "challenge", "Dispute the last ruling. ← and → choose another"),
    Key("s", "", "In a dispute, name the song"),
    Key("l, o", "replay", "Listen to the last take again, or to an older song's"),
    Key("u, r", "undo, redo", "Take back the last step, or put it back"),
    Key("Space", "pause, resume", "Stop the clocks, or start them"),
    Key("d", "countdown", "Give a slow Tunesmith ten seconds"),
    Key("g", "pass", "Give up a proof or a card"),
    Key("k", "card", "Play a card that the Tunesmith kept"),
    Key("i", "", "Ideas for words"),
    Key("m, h", "", "Mute the judge; change the house rules"),
    Key("+, -", "", "A side joins, or leaves"),
    Key("e, q", "", "End the game now; quit, and resume later"),
)


@dataclass(frozen=True)
class Typing:
    question: str
    then: Callable[[str], None]
    line: str = ""


@dataclass
class Controls:
    party: Party
    typing: Typing | None = None
    sheet: list[tuple[str, ...]] = field(default_factory=list)  # a table shown in the game's place
    notice: str = ""
    wants_to_quit: bool = False

    def press(self, key: str, view: View) -> None:
        self.notice = ""
        try:
            if self.typing:
                self._type(self.typing, key)
            elif self.sheet:
                self.sheet = []
            else:
                self._command(key.lower(), view)
        except StorageError:
            raise
        except (JudgeError, SongbookError) as error:
            self.notice = str(error)

    def _type(self, typing: Typing, key: str) -> None:
        if key in (ENTER, ESCAPE):
            self.typing, self.sheet = None, []
            if key == ENTER and typing.line.strip():
                typing.then(typing.line.strip())
        elif key == BACKSPACE:
            self.typing = replace(typing, line=typing.line[:-1])
        elif len(key) == 1:
            self.typing = replace(typing, line=(typing.line + key)[:_LONGEST_LINE])

    def _command(self, key: str, view: View) -> None:
        party = self.party
        if key in _PLAIN:
            party.tap(_PLAIN[key])
        elif view.phase == "rolling" and not view.dispute and key in (ENTER, *_SEATS):
            self.typing = Typing("The total, or “roll” for me to roll", self._roll, key.removeprefix(ENTER))
        elif key in _SEATS:
            party.tap(moves.Name(_side(key, view)))
        elif key in (LEFT, RIGHT) and view.dispute and view.attempt:
            place = view.attempts.index(view.attempt.id) + (1 if key == RIGHT else -1)
            party.tap(moves.Challenge(view.attempts[place % len(view.attempts)]))
        elif key == ENTER and view.phase == "over":
            party.begin(tuple(Side(side.name, side.members) for side in view.sides), opening_roll=True)
        elif key == ENTER and view.phase == "picking":
            party.tap(moves.Roll())
        elif key == ENTER:
            self.typing = Typing("The trigger word", lambda word: party.tap(moves.Call(word)))
        else:
            self._letter(key, view)

    def _letter(self, key: str, view: View) -> None:
        party = self.party
        match key:
            case " " | "p":
                party.tap(moves.Resume() if view.is_paused else moves.Pause())
            case "c":
                party.tap(moves.Challenge())
            case "s" if view.dispute:
                self.typing = Typing("The song, as “Title” or “Artist - Title”", party.name_song)
            case "l":
                party.play_take()
            case "o" if view.used:
                self.sheet = [
                    (str(place), used.title, used.side or "") for place, used in enumerate(view.used, 1)
                ]
                self.typing = Typing("Hear which song", lambda number: self._play_used(number, view))
            case "i" if party.game:
                ideas = party.library.suggest(party.game, family=party.settings.family)
                self.sheet = [
                    ("For the Tunesmith's eyes only", ""),
                    *((each.word, each.hint) for each in ideas),
                ]
            case "m":
                party.change_setting("sound", "off" if party.settings.sound else "on")
            case "h":
                self._show_settings()
            case "+" | "=":
                self.typing = Typing("Who joins", lambda name: party.tap(moves.Join(Side.parse(name))))
            case "-":
                self.typing = Typing("Who leaves", lambda name: party.tap(moves.Leave(_side(name, view))))
            case "e":
                self.typing = Typing("Type “end” to end the game, and the side in front wins", self._end)
            case "q":
                self.typing = Typing("Type “q” again to quit. The game is saved", self._quit)
                self.wants_to_quit = view.phase == "over"
            case "?":
                self.sheet = [("Key", "Or say “Judge, …”", ""), *HELP]
            case _:
                self.notice = "That key does nothing now. Enter types a word, and ? shows every key."

    def _roll(self, total: str) -> None:
        if total.lower() != "roll" and not total.isdecimal():
            raise InputError("The total is a number, such as 7.")
        self.party.tap(moves.Roll(int(total) if total.isdecimal() else None))

    def _play_used(self, number: str, view: View) -> None:
        self.party.play_take(view.used[_place(number, len(view.used))].attempt)

    def _show_settings(self) -> None:
        settings, names = self.party.settings, list(CHOICES)
        self.sheet = [
            (str(place), settings.shown(name), CHOICES[name].meaning) for place, name in enumerate(names, 1)
        ]
        self.typing = Typing("Change which", lambda number: self._change(names[_place(number, len(names))]))

    def _change(self, name: str) -> None:
        def change(value: str) -> None:
            self.party.change_setting(name, value)
            self._show_settings()

        if CHOICES[name].numbers:
            self.typing = Typing(CHOICES[name].meaning, change)
        else:
            change("off" if self.party.settings.shown(name) == "on" else "on")

    def _end(self, answer: str) -> None:
        if answer.lower() == "end":
            self.party.tap(moves.EndEarly())

    def _quit(self, answer: str) -> None:
        self.wants_to_quit = answer.lower() in ("q", "quit", "y", "yes")


def _side(seat_or_name: str, view: View) -> str:
    if len(seat_or_name) != 1 or seat_or_name not in _SEATS:
        return seat_or_name
    return view.sides[_place(str(_SEATS.index(seat_or_name) + 1), len(view.sides))].name


def _place(number: str, count: int) -> int:
    if number not in map(str, range(1, count + 1)):
        raise InputError(f"Choose a number from 1 to {count}.")
    return int(number) - 1
