"""The trigger word, which opens a race."""

from judge._errors import InputError
from judge.games._refusal import RefusedError
from judge.games.songs._defaults import give_up, take_default, take_defaults
from judge.games.songs._draft import Draft
from judge.games.songs._moves import Call
from judge.games.songs._state import Calling, Game, Naming, Over, Picking, Rolling, Singing
from judge.games.songs._turns import end_round
from judge.games.songs._used_songs import give_back
from judge.ruling._trigger import TriggerWord
from judge.ruling._wanted import Wanted
from lyric_corpus._words import word_keys


def call(draft: Draft, move: Call) -> None:
    try:
        word = TriggerWord.parse(move.word).text
    except InputError as error:
        raise RefusedError(str(error)) from None
    if _is_a_reminder(draft.game, word):
        raise RefusedError(f"Yes, “{word}”.")
    _clear_the_way(draft)
    game = draft.game
    if isinstance(game.phase, Singing) and game.contest.kind == "race":
        give_back(draft, game.contest.attempts)  # they were ruled against a misheard word
    elif not isinstance(game.phase, Calling):
        raise RefusedError(_why_no_word(game))
    short_clock = game.has_played("short_clock")
    seconds = min(short_clock.seconds, game.rules.clock_seconds) if short_clock else 0
    draft.change(contests=())
    # From the word's own end: a key pressed since may have moved the game's time on.
    draft.open_contest("race", _racers(game), Wanted((word,)), seconds=seconds, from_s=move.at_s)
    draft.tell("trigger", f"The word is “{word}”.", word=word, side=game.tunesmith)


def _is_a_reminder(game: Game, word: str) -> bool:
    """Saying the same word again wins no more time."""
    is_running = game.buzzer_s is not None and not (game.dispute or game.question or game.drawn)
    return is_running and word_keys(game.contest.wanted.words[0]) == word_keys(word)


def _clear_the_way(draft: Draft) -> None:
    """A new word means that the table has moved on. A recording knows nothing of cards, and skips them."""
    if draft.game.attended:
        while draft.game.question:
            take_default(draft)
        return
    take_defaults(draft)
    while isinstance(draft.game.phase, Singing) and draft.game.contest.kind != "race":
        if draft.game.drawn:
            end_round(draft)
        else:
            give_up(draft)
        take_defaults(draft)


def _racers(game: Game) -> list[str]:
    """Clockwise from the Tunesmith."""
    others = game.after(game.tunesmith)
    if game.setup.practice:
        return [*(pawn.name for pawn in others), game.tunesmith]
    if game.stage != "round":
        return [pawn.name for pawn in others if pawn.name in game.leaders]
    benched = game.rival_in_front(game.tunesmith) if game.has_played("bench") else None
    return [pawn.name for pawn in others if not pawn.sitting_out and pawn != benched]


def _why_no_word(game: Game) -> str:
    match game.phase:
        case Naming():
            return "First, who sang?"
        case Rolling(side):
            return f"First, what did {side} roll?"
        case Picking():
            return "First, who won at rock-paper-scissors?"
        case Over():
            return "The game is over."
    if game.drawn:
        return "First the card. Play it, or pass."
    return f"First, {game.tunesmith} must prove it, or pass."
