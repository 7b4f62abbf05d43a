"""A game as lines of text, for a replay or where there is no terminal to draw on."""

from judge.cli._console import out, text
from judge.table._either_view import mask_for
from judge.table._table import Update

_STYLES = {"trigger": "bold", "chips_won": "bold", "game_over": "bold green"}
_VERDICTS = {"accept": "YES", "reject": "NO", "ask": "ASK"}


def print_story(update: Update, *, family: bool) -> None:
    mask = mask_for(update.game, family=family)
    for event in update.events:
        minutes, seconds = divmod(int(event.at_s), 60)
        line = event.text
        if ruling := event.ruling:
            line = f"{_VERDICTS[ruling.ruling]}: {line}" + (
                f" (I heard: {ruling.heard})" * bool(ruling.heard)
            )
        out.print(text(f"{minutes:>3}:{seconds:02}", "dim"), text(mask(line), _STYLES.get(event.type, "")))
    if update.answer:
        out.print(text(f"{'':7}{mask(update.answer)}", "yellow"))
