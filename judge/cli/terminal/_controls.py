"""What each key does."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from judge._errors import InputError, JudgeError
from judge.cli.terminal._keyboard import BACKSPACE, DOWN, ENTER, ESCAPE, LEFT, RIGHT, UP
from judge.cli.terminal._keys import HELP, SEATS, hints
from judge.games._sides import Side
from judge.games.songs import _moves as moves
from judge.table._party import Party
from judge.table._settings import CHOICES
from judge.table._storage import StorageError
from judge.table._view import SideView, View
from lyric_corpus import SongbookError

_LONGEST_LINE = 200
_PLAIN: dict[str, moves.Move] = {
    "y": moves.Answer(yes=True),
    "n": moves.Answer(yes=False),
    "c": moves.Challenge(),
    "u": moves.Undo(),
    "r": moves.Redo(),
    "d": moves.CountDown(),
    "g": moves.GiveUp(),
    "k": moves.PlayCard(),
}


@dataclass(frozen=True)
class Sheet:
    """A list that is shown in the game's place."""

    title: str
    rows: Sequence[tuple[str, str]]
    first: int = 0


@dataclass(frozen=True)
class Question:
    text: str
    then: Callable[[str], None]
    line: str = ""
    takes_one_key: bool = False
    lapses: bool = False  # when the game moves on, because it was answered aloud

    def __str__(self) -> str:
        return self.text if self.takes_one_key else f"{self.text}: {self.line}▏"


class Controls:
    def __init__(self, party: Party) -> None:
        self._party = party
        self._turn: tuple[int, str] | None = None
        self.question: Question | None = None
        self.sheet: Sheet | None = None
        self.notice = ""
        self.wants_to_quit = False

    def hints(self, view: View) -> list[str]:
        if self.question:
            return ["Esc never mind"] if self.question.takes_one_key else ["Enter done", "Esc never mind"]
        return ["Any key goes back to the game"] if self.sheet else [*hints(view), "? all keys"]

    def follow(self, view: View) -> None:
        """Clears away what the game has left behind."""
        if self._turn not in (None, turn := (view.round, view.phase)):
            self.notice = ""
            # The rest of a word that is being typed would be taken for commands.
            if not self.question or (self.question.lapses and not self.question.line):
                self.question = self.sheet = None
        self._turn = turn

    def press(self, key: str, view: View) -> None:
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

    def _command(self, key: str, view: View) -> None:
        phase = "held" if view.dispute or view.is_paused else view.phase
        if key in _PLAIN:
            self._tap(_PLAIN[key])
        elif phase == "rolling" and key in (ENTER, *SEATS):
            text = "The total, or “roll” for me to roll"
            self.question = Question(text, self._roll, key.removeprefix(ENTER), lapses=True)
        elif key in SEATS:
            self._tap(moves.Name(_singer(view.sides[_place(str(SEATS.index(key) + 1), view.sides)], view)))
        elif key in (LEFT, RIGHT) and view.dispute and view.attempt:
            place = view.attempts.index(view.attempt.id) + (1 if key == RIGHT else -1)
            self._tap(moves.Challenge(view.attempts[place % len(view.attempts)]))
        elif key == ENTER and phase == "over":
            self._party.play_again()
        elif key == ENTER and phase == "picking":
            self._tap(moves.Roll())
        elif key == ENTER:  # even where the game will refuse it, or its letters would be taken for commands
            self.question = Question(
                "The trigger word", lambda word: self._tap(moves.Call(word)), lapses=True
            )
        else:
            self._letter(key, view)

    def _letter(self, key: str, view: View) -> None:
        party = self._party
        match key:
            case " " | "p":
                self._tap(moves.Resume() if view.is_paused else moves.Pause())
            case "s" if view.dispute:
                self.question = Question("The song, as “Title” or “Artist - Title”", party.name_song)
            case "s":
                self.notice = "First challenge the ruling, with c. Then you can name the song."
            case "l":
                party.play_take()
            case "o":
                self._show_used_songs(view)
            case "i":
                self._show_ideas()
            case "m":
                party.change_setting("sound", "off" if party.settings.sound else "on")
                self.notice = "My sound is on." if party.settings.sound else "I'm muted. Press m to hear me."
            case "v" if view.is_practice:
                party.meet_everyone()
            case "h":
                self._show_settings()
            case "+" | "=":
                self.question = Question("Who joins", lambda name: self._tap(moves.Join(Side.parse(name))))
            case "-":
                self.question = Question(
                    "Who leaves (a name or a number)", lambda who: self._leave(who, view)
                )
            case "e" if view.phase != "over" and not view.is_practice:
                self._confirm(
                    "End the game now? The side in front wins.", lambda: self._tap(moves.EndEarly())
                )
            case "q" if party.is_unfinished:
                self._confirm("Quit? The game is saved, and you can go on with it later.", self._quit)
            case "q":
                self._confirm("Quit?", self._quit)
            case "?":
                self.sheet = Sheet("The keys, and what to say instead", HELP)
            case _ if view.phase == "calling" and key.isalpha() and not (view.dispute or view.is_paused):
                self.notice = "To type a word, press Enter first."
            case _:
                self.notice = "That key does nothing now."

    def _confirm(self, text: str, then: Callable[[], None]) -> None:
        def answer(key: str) -> None:
            if key == "y":
                then()

        self.question = Question(f"{text} Press y or n.", answer, takes_one_key=True)

    def _quit(self) -> None:
        self.wants_to_quit = True

    def _roll(self, total: str) -> None:
        if total.lower() != "roll" and not total.isdecimal():
            raise InputError("The total is a number, such as 7.")
        self._tap(moves.Roll(int(total) if total.isdecimal() else None))

    def _leave(self, who: str, view: View) -> None:
        names = [side.name for side in view.sides]
        is_number = who.isdecimal() and who not in names
        self._tap(moves.Leave(names[_place("10" if who == "0" else who, names)] if is_number else who))

    def _show_used_songs(self, view: View) -> None:
        if not (used := view.used):
            self.notice = "No song has been used yet."
            return
        songs = [f"{each.title} ({each.side or 'a miss'}, round {each.round})" for each in used]
        self.sheet = Sheet("Used songs", _numbered(songs))
        self.question = Question(
            "To hear one, type its number",
            lambda number: self._party.play_take(used[_place(number, used)].attempt),
        )

    def _show_ideas(self) -> None:
        ideas = self._party.library.suggest(self._party.game, family=self._party.settings.family)
        rows = _numbered([f"{each.word}  ({each.hint})" if each.hint else each.word for each in ideas])
        self.sheet = Sheet("Ideas, for the Tunesmith's eyes only", rows)
        self.question = Question(
            "Say one of them as the trigger word, or press its number.",
            lambda number: self._tap(moves.Call(ideas[_place(number, ideas)].word)),
            takes_one_key=True,
            lapses=True,
        )

    def _show_settings(self) -> None:
        settings, names = self._party.settings, list(CHOICES)
        rows = [
            (f"{place:>2} {settings.shown(name):>7}", CHOICES[name].meaning)
            for place, name in enumerate(names, 1)
        ]
        self.sheet = Sheet("House rules and settings. I remember them", rows)
        self.question = Question(
            "To change one, type its number", lambda number: self._change(names[_place(number, names)])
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


def _singer(side: SideView, view: View) -> str:
    """A team's number gives the team. Pressed again, it goes through the members."""
    attempt, members = view.attempt, side.members
    if not (members and attempt and attempt.side == side.name) or view.phase == "picking":
        return side.name
    return members[(members.index(attempt.singer) + 1) % len(members) if attempt.singer in members else 0]


def _numbered(rows: Sequence[str]) -> list[tuple[str, str]]:
    return [(str(place), row) for place, row in enumerate(rows, 1)]


def _place(number: str, among: Sequence[object]) -> int:
    if number not in map(str, range(1, len(among) + 1)):
        raise InputError(f"Choose a number from 1 to {len(among)}.")
    return int(number) - 1
