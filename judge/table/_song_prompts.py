"""The one line that says what to do next in a song game."""

import unicodedata

from judge.games._sides import listed, listed_or_counted
from judge.games.songs._state import Calling, Game, Naming, Over, Picking, Rolling, Voting
from judge.table._either_view import WHEN_DISPUTED, WHEN_PAUSED, YES_OR_NO


def next_step(game: Game) -> str:
    if game.is_paused:
        return WHEN_PAUSED
    if game.dispute:
        return WHEN_DISPUTED
    match game.phase:
        case Calling():
            return _for_the_tunesmith(game)
        case Naming():
            is_shared = game.contest.standing and game.contest.standing.is_shared
            question = "Two of you began together. Whose is it?" if is_shared else "Who sang?"
            return f"{question} Say “Judge” and the name, as in “Judge, {_sayable(game)}”."
        case Rolling(side, count=count):
            return f"{side}, roll {'both dice' if count > 1 else 'one die'} and say the total: “Judge, five”."
        case Voting() if game.drawn:
            return f"{game.drawn.card.question} {YES_OR_NO}"
        case Picking(among):
            tied = listed_or_counted(among)
            return f"{tied}: play rock-paper-scissors. Then say “Judge” and the winner's name."
        case Over(winners):
            return f"{listed(winners)} won!" if winners else "That's how it goes. Now for the real game!"
    return f"Does it count? {YES_OR_NO}" if game.question else _for_the_singers(game)


def _sayable(game: Game) -> str:
    """The judge hears English only, so a name in another script goes by its number."""
    name = game.contest.singers[0]
    if all("LATIN" in unicodedata.name(letter, "") for letter in name if letter.isalpha()):
        return name
    return f"player {game.playing.index(game.pawn(name)) + 1}"


def _for_the_tunesmith(game: Game) -> str:
    aim = {"round": "", "challenge": "to stump the Leader, ", "sudden_death": "for the two Leaders, "}[
        game.stage
    ]
    if game.due_s is not None:
        return f"{game.tunesmith}, quick! Say “The trigger word is …” and a word, or lose your turn."
    kept = game.pawn(game.tunesmith).kept if game.stage == "round" else ()
    card = f" Or first play {kept[0].title}: “Judge, card”." if kept else ""
    return f"{game.tunesmith}, {aim}say “The trigger word is …” and a word from a song you know.{card}"


def _for_the_singers(game: Game) -> str:
    contest = game.contest
    if not contest.singers:
        return "Everyone else is sitting out. Wait for the buzzer."
    who = _whoever(game)
    if contest.kind == "race":
        return f"{who}: sing five words of a song with “{contest.wanted.words[0]}”! Wrong word? Say it again."
    if contest.kind == "proof":
        return (
            f"{who}, prove it! Once the clock starts, sing five words with “{contest.wanted.words[0]}”. "
            "Or say “Judge, pass”."
        )
    if len(contest.singers) == 1:
        return f"{who}, sing for the card: five words or more. Or say “Judge, pass”."
    return f"{who}: race for the card, with five words or more!"


def _whoever(game: Game) -> str:
    """Those who may sing, in the fewest names."""
    singers = game.contest.singers
    others = [pawn.name for pawn in game.playing if pawn.name not in singers]
    if not others:
        return "Anyone"
    return listed(singers, "or") if len(singers) <= len(others) + 1 else f"Anyone but {listed(others, 'or')}"
