"""A turn's beginning and its end: the dice, the item, the spin, and where the chips go."""

from dataclasses import replace

from judge.games._chance import dice, drawn
from judge.games.chips._deck import COLOURS, Item
from judge.games.chips._draft import Draft, counted
from judge.games.chips._state import Game
from judge.games.chips._turn import Clock, Turn


def begin_turn(draft: Draft) -> None:
    game, seed = draft.game, draft.game.setup.seed
    lap, seat = divmod(game.round, len(game.teams))
    team = game.teams[seat]
    (roll,), colour = dice(seed, game.round, 1), drawn(len(COLOURS), seed, "colour", game.round)
    chips, members = game.stack[:roll], team.side.members
    turn = Turn(
        team=team.name,
        rival=game.teams[seat - 1].name,
        giver=members[lap % len(members)] if members else None,
        roll=roll,
        colour=colour,
        chips=chips,
        category=game.setup.deck[chips[-1]].category,
        item=fresh_item(game, chips[-1], colour),
        rolled_s=game.now_s,
    )
    draft.change(stack=game.stack[roll:], round=game.round + 1)
    taken = counted(len(chips), "chip")
    draft.tell("rolled", f"The dice give {team.name} {taken} to play for.", side=team.name, dice=(roll,))
    _pose(draft, turn)


def fresh_item(game: Game, chip: int, colour: int) -> Item:
    """The colour's own, or else the next around the chip that has been asked less often."""
    face = game.setup.deck[chip]
    around = (face.item(colour + step) for step in range(len(face.items)))
    return min(around, key=lambda item: game.asked.count((chip, item.prompt)))


def begin_again(draft: Draft, item: Item) -> None:
    """With the same chips."""
    draft.change(due_s=None)
    turn = replace(draft.turn, spin=None, steal=None, stops=(), attempts=())
    _pose(draft, replace(turn, item=item, rolled_s=draft.game.now_s))


def spin(draft: Draft, from_s: float) -> None:
    """From then on, the last turn can no longer be challenged."""
    game, timers = draft.game, draft.game.timers
    spread_ms = 1000 * (timers.most_spin_seconds - timers.least_spin_seconds)
    seconds = timers.least_spin_seconds + drawn(spread_ms + 1, game.setup.seed, "spin", game.round) / 1000
    draft.change(before=None, due_s=None)
    draft.change_turn(spin=Clock(from_s, from_s, from_s + seconds), steal=None, stops=(), attempts=())
    draft.tell("spin", "Go!", side=draft.turn.team)


def end_turn(draft: Draft) -> None:
    game, turn = draft.game, draft.turn
    draft.change(before=game, turn=None, last_winner=turn.winner)
    if turn.category != "Big Question":
        draft.tell("news", f"It was “{turn.item.prompt}”.")
    if winner := turn.winner:
        teams = (
            replace(team, chips=team.chips + turn.chips) if team.name == winner else team
            for team in game.teams
        )
        draft.change(teams=tuple(teams))
        draft.tell_of_chips(winner, turn.chips)
    else:
        draft.change(stack=game.stack + turn.chips)
        draft.tell("news", "Back to the bottom of the stack.")
    if draft.game.stack:
        begin_turn(draft)
    else:
        draft.announce(draft.game.winners)


def end_early(draft: Draft) -> None:
    game = draft.game
    assert game.turn
    stack = game.turn.chips + game.stack
    draft.change(stack=stack, turn=None, before=None, due_s=None, dispute=None, is_paused=False)
    draft.announce(draft.game.winners)


def _pose(draft: Draft, turn: Turn) -> None:
    draft.change(turn=turn, asked=(*draft.game.asked, (turn.chips[-1], turn.item.prompt)))
    if turn.category == "Big Question":
        text = f"Big Question for {turn.team}: {turn.item.prompt}"
    else:
        text = f"{turn.category} for {turn.team}" + (f", with {turn.giver}." if turn.giver else ".")
    draft.tell("turn", text, side=turn.team)
