"""A game with no keyboard and no screen to draw on. It is played by voice, and told line by line."""

import time

from judge.cli._console import err, text
from judge.cli._games import no_game_in
from judge.table._either_game import is_over
from judge.table._kinds import CHIPS, kind_of
from judge.table._party import Party

_POLL_S = 0.1
_LAST_CHALLENGE_S = 15.0  # the win can be challenged too
_CANNOT_SHOW = "With no screen, I can't show the clue-giver the item. Play on the page, or in a terminal."


def play_plainly(party: Party) -> None:
    """What to do next is printed once the judge has had its say, and so would hear it done."""
    err.print(text(f"Listening on {party.source.name}."))
    advice = trouble = ""
    while not party.failure:
        if (live := party.live) and not party.is_changing_games:
            game = live.table.game
            kind, has_ended = kind_of(game.setup), is_over(game) and not game.is_held
            heard_s = live.now_s() - live.behind_s
            if live.has_heard_it_all and live.saved and not live.saved.has_begun:
                live.saved.is_unwanted = True
                party.failure = no_game_in(party.source.name, kind)
                break
            if live.has_heard_it_all or (has_ended and heard_s > game.now_s + _LAST_CHALLENGE_S):
                return
            blind = _CANNOT_SHOW if kind is CHIPS and game.attended else ""
            if trouble != (trouble := party.trouble or blind) and trouble:
                err.print(text(trouble, "yellow"))
            latest = kind.view(game, family=party.settings.family).next_step
            if latest != advice and party.source.is_connected and not live.announcer.has_more_to_say:
                err.print(text(f"▶ {(advice := latest)}", "dim"))
        time.sleep(_POLL_S)
    raise party.failure
