"""The `judge` command, and the one place where errors become messages."""

import errno
import os
import sys

import typer

from judge._errors import JudgeError
from judge.cli import _check, _demo, _doctor, _play, _replay, _settings, _songs, _voices
from judge.cli._console import UNUSABLE, complain, set_up
from lyric_corpus import SongbookError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(_play.play)
app.command()(_replay.replay)
app.command()(_check.check)
app.add_typer(_songs.app, name="songs")
app.add_typer(_voices.app, name="voices")
app.command()(_settings.settings)
app.command()(_demo.demo)
app.command()(_doctor.doctor)


@app.callback()
def _about() -> None:
    """A referee for singing games. Without a command, it starts a game."""


def main() -> None:
    set_up()
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments.insert(0, "play")
    try:
        app(arguments, prog_name="judge", windows_expand_args=False)
    except (JudgeError, SongbookError) as error:
        complain(str(error))
        sys.exit(UNUSABLE)
    except Exception as error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            # Otherwise Python tries the unwritten output again as it exits, and prints the failure.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            complain("The disk is full. Free some space and try again.")
            sys.exit(UNUSABLE)
        if os.environ.get("JUDGE_DEBUG"):
            raise
        complain(f"The judge has a fault of its own ({error!r}). Set JUDGE_DEBUG=1 to see where it is.")
        sys.exit(1)
