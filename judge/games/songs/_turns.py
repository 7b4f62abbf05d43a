"""Whose turn it is: the rotation, the Challenge and Sudden Death."""

from judge.games._chance import shuffled
from judge.games._refusal import RefusedError
from judge.games._sides import listed, listed_or_counted
from judge.games.songs._draft import Draft
from judge.games.songs._state import Calling, Game, Picking, Stage

_DELAY_PENALTY = 2
_CHALLENGER_PLACE = 3


def begin_turn(draft: Draft, tunesmith: str, stage: Stage = "round") -> None:
    game = draft.game
    draft.change(
        phase=Calling(),
        stage=stage,
        tunesmith=tunesmith,
        round=game.round + 1,
        due_s=None,
        drawn=None,
        played=(),
        next_tunesmith=None,
        challenge_earned=False,
    )
    draft.change_pawn(tunesmith, sitting_out=False)
    if game.rules.always_count_down:
        draft.start_waiting()
    aim = f" to stump {game.leaders[0]}" if stage == "challenge" else ""
    draft.tell("turn", f"{tunesmith}, call a word{aim}.", side=tunesmith)


def end_round(draft: Draft) -> None:
    game = draft.game
    if len(game.leaders) > 1:
        if game.stage != "sudden_death":
            draft.tell("news", f"Sudden Death! {listed(game.leaders, 'or')}: the first to sing wins.")
        clockwise = (pawn.name for pawn in game.after(game.tunesmith) + game.playing)
        begin_turn(draft, next(name for name in clockwise if name not in game.leaders), "sudden_death")
    elif game.leaders and game.challenge_earned:
        _find_challenger(draft)
    else:
        begin_turn(draft, next_in_rotation(game))


def next_in_rotation(game: Game) -> str:
    return game.next_tunesmith or game.after(game.tunesmith, game.direction)[0].name


def pick_challenger(draft: Draft, phase: Picking, winner: str | None) -> None:
    """Without a winner, the judge draws one."""
    if winner is None:
        winner = shuffled(phase.among, draft.game.setup.seed, "challenger", draft.game.round)[0]
        draft.tell("news", f"{listed_or_counted(phase.among)} tie for third, and {winner} wins the draw.")
    elif winner not in phase.among:
        raise RefusedError(f"It is between {listed(phase.among)}.")
    begin_turn(draft, winner, "challenge")


def count_down(draft: Draft) -> None:
    game = draft.game
    if not isinstance(game.phase, Calling):
        raise RefusedError("The countdown is for a Tunesmith who is slow to call a word.")
    if game.due_s is not None:
        raise RefusedError("I'm counting already.")
    draft.start_waiting()
    draft.tell("news", f"Ten seconds, {game.tunesmith}!")


def forfeit(draft: Draft) -> None:
    game = draft.game
    draft.tell("time_up", f"Delay of game! {game.tunesmith} loses the turn.", side=game.tunesmith)
    if game.stage != "sudden_death":
        draft.move(game.tunesmith, -_DELAY_PENALTY)
    # A slow Challenger neither gives the Leader the game nor robs the Leader of the Challenge.
    draft.change(challenge_earned=game.stage == "challenge")
    end_round(draft)


def _find_challenger(draft: Draft) -> None:
    game = draft.game
    draft.tell("news", f"{game.leaders[0]} is at Finish, and faces the Challenge!")
    third = sorted((pawn.position for pawn in game.playing), reverse=True)[_CHALLENGER_PLACE - 1]
    tied = Picking(tuple(pawn.name for pawn in game.playing if pawn.position == third))
    if len(tied.among) == 1:
        begin_turn(draft, tied.among[0], "challenge")
    elif game.rules.real_dice:
        draft.wait_for(tied)
        draft.tell("news", f"{listed_or_counted(tied.among)} are tied for third. Play rock-paper-scissors!")
    else:
        pick_challenger(draft, tied, None)
