"""judge settings: shows the house rules and the rest, and changes them."""

from typing import Annotated

import typer

from judge.cli._console import out, text
from judge.table._settings import CHOICES, Settings, setting_called


def settings(
    name: Annotated[str | None, typer.Argument(help="A setting. Without one, all are shown.")] = None,
    value: Annotated[str | None, typer.Argument(help="Its new value: on, off, a number or a word.")] = None,
) -> None:
    """Show or change the house rules. They are remembered."""
    chosen = Settings.load()
    if name is not None and value is not None:
        chosen = chosen.changed(name, value)
        chosen.save()
    for each in CHOICES if name is None else [setting_called(name)]:
        out.print(
            text(f"{each:<23}"), text(f"{chosen.shown(each):<7}", "bold"), text(CHOICES[each].meaning, "dim")
        )
