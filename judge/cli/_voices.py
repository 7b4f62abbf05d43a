"""judge voices: lists the voices that the judge has learned, and deletes them."""

from datetime import date
from typing import Annotated

import typer

from judge._errors import InputError
from judge.cli._console import out, print_json, text
from judge.cli._options import Json
from judge.table import _voice_store

app = typer.Typer(help="List or delete the voices that the judge has learned.", rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def _list_by_default(context: typer.Context, as_json: Json = False) -> None:
    if context.invoked_subcommand is None:
        list_voices(as_json)


@app.command("list")
def list_voices(as_json: Json = False) -> None:
    """Show whose voices are kept on this computer."""
    voices = _voice_store.stored_voices()
    for name, takes, learned_at in voices:
        day = date.fromtimestamp(learned_at).isoformat()
        if as_json:
            print_json({"name": name, "takes": takes, "last_learned": day})
        else:
            out.print(
                text(name, "bold"), text(f"{takes} {'take' if takes == 1 else 'takes'}, last on {day}", "dim")
            )
    if not voices and not as_json:
        out.print("I know no voices. I learn one each time that the table says who sang.")


@app.command()
def forget(
    name: Annotated[str | None, typer.Argument(help="Whose voice.")] = None,
    everyone: Annotated[bool, typer.Option("--all", help="Delete every voice.")] = False,
) -> None:
    """Delete a voice. A game that is on forgets it too. A folder from --record keeps its own copy."""
    if (name is None) != everyone:
        raise InputError("Give either a name or --all. 'judge voices' lists the names.")
    if name is None:
        _voice_store.forget_all()
    else:
        _voice_store.forget(name)
    out.print("Every voice is forgotten." if everyone else "That voice is forgotten.")
