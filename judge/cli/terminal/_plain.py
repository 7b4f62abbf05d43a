"""A game with no keyboard and no screen to draw on. It is played by voice, and told line by line."""

import time

from judge.cli._console import err, text
from judge.cli._games import no_game_in
from judge.games.songs._state import Over
from judge.table._kinds import kind_of
from judge.table._party import Party
from judge.table._view import view_of

_POLL_S = 0.1
_LAST_CHALLENGE_S = 15.0  # the winning song can be challenged too


def play_plainly(party: Party) -> None:
    """What to do next is printed once the judge has had its say, and so would hear it done."""
    err.print(text(f"Listening on {party.source.name}."))
    advice = trouble = ""
    while not party.failure:
        if (live := party.live) and not party.is_changing_games:
            game = live.table.game
            is_over = isinstance(game.phase, Over) and not game.is_held
            heard_s = live.now_s() - live.behind_s
            if live.has_heard_it_all and live.saved and not live.saved.has_begun:
                live.saved.is_unwanted = True
                party.failure = no_game_in(party.source.name, kind_of(game.setup))
                break
            if live.has_heard_it_all or (is_over and heard_s > game.now_s + _LAST_CHALLENGE_S):
                return
            if trouble != (trouble := party.trouble) and trouble:
                err.print(text(trouble, "yellow"))
            latest = view_of(game, family=party.settings.family).next_step
            if latest != advice and party.source.is_connected and not live.announcer.has_more_to_say:
                err.print(text(f"▶ {(advice := latest)}", "dim"))
        time.sleep(_POLL_S)
    raise party.failure
