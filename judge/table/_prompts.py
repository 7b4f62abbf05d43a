"""The one line that says what to do next."""

from judge.games._sides import listed
from judge.games.songs._state import Calling, Game, Naming, Over, Picking, Rolling, Voting

_YES_OR_NO = "Say “Judge, yes” or “Judge, no”."


def next_step(game: Game) -> str:
    if game.is_paused:
        return "Paused. Say “Judge, resume”."
    if game.dispute:
        return f"Does it count? Vote, and then s{_YES_OR_NO[1:]}"
    match game.phase:
        case Calling():
            return _for_the_tunesmith(game)
        case Naming():
            return f"Who sang? Say “Judge” and the name: “Judge, {game.contest.singers[0]}”."
        case Rolling(side, count=count):
            return f"{side}, roll {'both dice' if count > 1 else 'one die'} and say the total: “Judge, five”."
        case Voting() if game.drawn:
            return f"{game.drawn.card.question} {_YES_OR_NO}"
        case Picking(among):
            return f"{listed(among)}: play rock-paper-scissors. Then say “Judge” and the winner's name."
        case Over(winners):
            return f"{listed(winners)} won!" if winners else "That's how it goes. Now for the real game!"
    return f"Does it count? {_YES_OR_NO}" if game.question else _for_the_singers(game)


def _for_the_tunesmith(game: Game) -> str:
    aim = {"round": "", "challenge": "to stump the Leader, ", "sudden_death": "for the two Leaders, "}[
        game.stage
    ]
    kept = game.pawn(game.tunesmith).kept if game.stage == "round" else ()
    card = f" Or first play {kept[0].title}: “Judge, card”." if kept else ""
    return f"{game.tunesmith}, {aim}say “The trigger word is …” and a word from a song you know.{card}"


def _for_the_singers(game: Game) -> str:
    contest = game.contest
    if not contest.singers:
        return "Everyone else is sitting out. Wait for the buzzer."
    who = listed(contest.singers, "or") if len(contest.singers) <= 3 else f"Anyone but {game.tunesmith}"
    if contest.kind == "race":
        return f"{who}: sing five words of a song with “{contest.wanted.words[0]}”! Wrong word? Say it again."
    if contest.kind == "proof":
        return f"{who}, prove it: sing five words with “{contest.wanted.words[0]}”, or say “Judge, pass”."
    if len(contest.singers) == 1:
        return f"{who}, sing for the card: five words or more. Or say “Judge, pass”."
    return f"{who if len(contest.singers) <= 3 else 'Everyone'}: race for the card, with five words or more!"
