"""A game with no keyboard and no screen to draw on. It is played by voice, and told line by line."""

import time

from judge.audio._microphone import MUTED
from judge.cli._console import err, text
from judge.games.songs._state import Over
from judge.table._party import Party
from judge.table._view import view_of

_POLL_S = 0.1
_LAST_CHALLENGE_S = 15.0  # the winning song can be challenged too
_MUTED_AFTER_S = 3.0


def play_plainly(party: Party) -> None:
    err.print(text(f"Listening on {party.source.name}."))
    advice = ""
    while not party.failure:
        if live := party.live:
            game = live.table.game
            is_over = isinstance(game.phase, Over) and not game.is_held
            if live.has_heard_it_all or (is_over and live.now_s() > game.now_s + _LAST_CHALLENGE_S):
                return
            is_muted = game.attended and not party.source.has_signal and party.source.now_s > _MUTED_AFTER_S
            latest = MUTED if is_muted else view_of(game, family=party.settings.family).next_step
            if latest != advice:
                err.print(text(advice := latest, "dim"))
        time.sleep(_POLL_S)
    raise party.failure
