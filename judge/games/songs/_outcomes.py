"""What follows when a contest is won, or its time runs out."""

from judge.games.songs._board import START
from judge.games.songs._card_play import card_lost, card_sung
from judge.games.songs._draft import Draft
from judge.games.songs._rolling import call_for_roll
from judge.games.songs._state import PROOF_GAP_S, Rolling
from judge.games.songs._turns import end_round


def scored(draft: Draft, side: str) -> None:
    game = draft.game
    if game.setup.practice:
        draft.end([])
    elif game.drawn:
        card_sung(draft, game.drawn, side)
    elif game.stage != "round" and game.contest.kind == "race":
        draft.end([side])
    elif game.stage == "challenge":
        draft.tell("news", f"{game.leaders[0]} has failed the Challenge, and the game goes on.")
        draft.change(next_tunesmith=game.after(game.leaders[0])[0].name)
        call_for_roll(draft, Rolling(side, "forward", count=1))
    elif side in game.leaders:
        draft.change(challenge_earned=True)
        end_round(draft)
    else:
        is_doubled = game.contest.kind == "proof" and game.has_played("double")
        call_for_roll(draft, Rolling(side, "forward", factor=2 if is_doubled else 1))


def stumped(draft: Draft) -> None:
    game = draft.game
    if game.setup.practice:
        draft.tell("time_up", "Time's up.")
        draft.end([])
    elif game.drawn:
        draft.tell("time_up", "No luck with the card.")
        card_lost(draft, game.drawn)
    elif game.stage == "sudden_death":
        draft.tell("time_up", "Time's up. Nobody scores.")
        end_round(draft)
    elif game.contest.kind == "race":
        draft.tell("time_up", f"Stumped! {game.tunesmith}, prove it.")
        draft.open_contest("proof", [game.tunesmith], game.contest.wanted, delay_s=PROOF_GAP_S)
        if not game.attended:
            draft.change_contest(opens_s=min(draft.game.contest.opens_s, game.contest.proof_from_s))
    else:
        draft.tell("time_up", f"{game.tunesmith} couldn't prove it.", side=game.tunesmith)
        _proof_failed(draft)


def _proof_failed(draft: Draft) -> None:
    game, tunesmith = draft.game, draft.game.tunesmith
    if game.stage == "challenge":
        draft.end(game.leaders)
    elif shield := game.has_played("shield"):
        draft.tell("news", f"{shield.title} saves {tunesmith}.")
        end_round(draft)
    elif game.pawn(tunesmith).position == START:
        draft.change_pawn(tunesmith, sitting_out=True)
        draft.tell("news", f"A foul at Start! {tunesmith} sits out until their next turn as Tunesmith.")
        end_round(draft)
    else:
        call_for_roll(draft, Rolling(tunesmith, "back"))
