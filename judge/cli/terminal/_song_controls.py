"""The song game's own keys, and how they are explained to the table."""

from collections.abc import Sequence

from judge._errors import InputError
from judge.cli.terminal._controls import Controls, Question, place_of
from judge.cli.terminal._frame import Sheet
from judge.cli.terminal._keyboard import ENTER, LEFT, RIGHT
from judge.cli.terminal._keys import FOR_ANY_GAME, SEATS
from judge.games._sides import Side
from judge.games.songs import _moves as moves
from judge.table._song_view import SideView, View

_PLAIN: dict[str, moves.Move] = {"d": moves.CountDown(), "g": moves.GiveUp(), "k": moves.PlayCard()}


class SongControls(Controls[View]):
    game = "songs"
    help = (
        ("Enter", "Type the word. Or say “The trigger word is …”"),
        ("1 to 9, 0", "Say who sang. “Judge, Ann” or “Judge, player 1”"),
        ("Again", "Which of that team it was, so that I learn the voice"),
        ("v", "In the practice, go on until I know every voice"),
        ("s", "In a dispute, name the song"),
        ("o", "List the used songs, and hear one again"),
        ("d", "Give a slow Tunesmith ten seconds. “Judge, countdown”"),
        ("g", "Give up a proof or a card. “Judge, pass”"),
        ("k", "Play a card (♪) that the Tunesmith kept. “Judge, card”"),
        ("i", "Ideas for words"),
        ("+, -", "A side joins, or leaves"),
        *FOR_ANY_GAME,
    )

    def _hints(self, view: View) -> list[str]:
        if view.dispute:
            others = ["← → another take"] if len(view.attempts) > 1 else []
            return ["y yes", "n no", "s name the song", "l listen", *others]
        if view.attempt and view.attempt.is_in_question:
            return ["y it counts", "n it doesn't", "c challenge"]
        if view.is_practice and view.phase != "naming":
            is_over = view.phase == "over"
            return (
                ["Enter start now"] if is_over else ["Enter type the word", "g skip the practice", "v voices"]
            )
        if view.phase == "singing":
            is_race = not view.card and not any(side.is_tunesmith and side.may_sing for side in view.sides)
            may_pass = sum(side.may_sing for side in view.sides) == 1
            first = ["Enter correct the word"] if is_race else ["g pass"] if may_pass else []
            return [*first, *(["c challenge"] if view.attempts else []), "Space pause"]
        return {
            "calling": ["Enter type the word", "i ideas", *(["c challenge", "u undo"] * (view.round > 1))],
            "naming": ["Or press the singer's number", "c challenge"],
            "rolling": ["Or type the total", "u undo"],
            "voting": ["y yes", "n no", "u undo"],
            "picking": ["Or press the winner's number", "Enter I draw lots"],
            "over": ["Enter play again", "q quit", "c challenge", "u undo"],
        }[view.phase]

    def _command(self, key: str, view: View) -> None:
        phase = "held" if view.dispute or view.is_paused else view.phase
        if key in _PLAIN:
            self._tap(_PLAIN[key])
        elif phase == "rolling" and key in (ENTER, *SEATS):
            text = "The total, or “roll” for me to roll"
            self.question = Question(text, self._roll, key.removeprefix(ENTER), lapses=True)
        elif key in SEATS:
            self._tap(moves.Name(_singer(self._seated(key, view.sides), view)))
        elif key in (LEFT, RIGHT) and view.dispute and view.attempt:
            self._turn_dispute(key, view.attempt.id, view.attempts)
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
        match key:
            case "s" if view.dispute:
                self.question = Question("The song, as “Title” or “Artist - Title”", self._party.name_song)
            case "s":
                self.notice = "First challenge the ruling, with c. Then you can name the song."
            case "o":
                self._show_used_songs(view)
            case "i":
                self._show_ideas()
            case "v" if view.is_practice:
                self._party.meet_everyone()
            case "+" | "=":
                self.question = Question("Who joins", lambda name: self._tap(moves.Join(Side.parse(name))))
            case "-":
                self.question = Question(
                    "Who leaves (a name or a number)", lambda who: self._leave(who, view)
                )
            case _:
                super()._command(key, view)

    def _for_a_stray(self, key: str, view: View) -> str:
        if view.phase == "calling" and key.isalpha() and not (view.dispute or view.is_paused):
            return "To type a word, press Enter first."
        return super()._for_a_stray(key, view)

    def _roll(self, total: str) -> None:
        if total.lower() != "roll" and not total.isdecimal():
            raise InputError("The total is a number, such as 7.")
        self._tap(moves.Roll(int(total) if total.isdecimal() else None))

    def _leave(self, who: str, view: View) -> None:
        names = [side.name for side in view.sides]
        is_number = who.isdecimal() and who not in names
        self._tap(moves.Leave(names[place_of("10" if who == "0" else who, names)] if is_number else who))

    def _show_used_songs(self, view: View) -> None:
        if not (used := view.used):
            self.notice = "No song has been used yet."
            return
        songs = [f"{each.title} ({each.side or 'a miss'}, round {each.round})" for each in used]
        self.sheet = Sheet("Used songs", _numbered(songs))
        self.question = Question(
            "To hear one, type its number",
            lambda number: self._party.play_take(used[place_of(number, used)].attempt),
        )

    def _show_ideas(self) -> None:
        ideas = self._party.library.suggest(self._party.game, family=self._party.settings.family)
        rows = _numbered([f"{each.word}  ({each.hint})" if each.hint else each.word for each in ideas])
        self.sheet = Sheet("Ideas, for the Tunesmith's eyes only", rows)
        self.question = Question(
            "Say one of them as the trigger word, or press its number.",
            lambda number: self._tap(moves.Call(ideas[place_of(number, ideas)].word)),
            takes_one_key=True,
            lapses=True,
        )


def _singer(side: SideView, view: View) -> str:
    """A team's number gives the team. Pressed again, it goes through the members."""
    attempt, members = view.attempt, side.members
    if not (members and attempt and attempt.side == side.name) or view.phase == "picking":
        return side.name
    return members[(members.index(attempt.singer) + 1) % len(members) if attempt.singer in members else 0]


def _numbered(rows: Sequence[str]) -> list[tuple[str, str]]:
    return [(str(place), row) for place, row in enumerate(rows, 1)]
