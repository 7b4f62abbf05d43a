"""judge check: rules on a clip, on a list of clips, or on the microphone."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Annotated

import typer

from judge._errors import InputError
from judge.audio._clip import read_clip
from judge.audio._microphone import Microphone
from judge.audio._recording import Recording
from judge.cli._batch import Entry, read_batch
from judge.cli._console import UNUSABLE, complain, out, print_json, text
from judge.cli._meter import listening
from judge.cli._options import Device, Engine, Json, Model, Offline
from judge.cli._verdict import show
from judge.hearing._whisper import DEFAULT_ENGINE
from judge.ruling._ruling import Ruling
from judge.table._judge import Judge
from judge.table._terms import DEADLINE_S, Terms, strictness_called
from lyric_corpus import Songbook


def check(
    clip: Annotated[Path | None, typer.Argument(readable=False, help="A recording.")] = None,
    word: Annotated[str | None, typer.Option("--word", metavar="WORD", help="The trigger word.")] = None,
    deadline: Annotated[float, typer.Option(metavar="SECONDS", help="When the buzzer goes.")] = DEADLINE_S,
    used: Annotated[
        list[str] | None, typer.Option(metavar="TITLE", help="A song sung before. Repeat for more.")
    ] = None,
    batch: Annotated[
        Path | None, typer.Option(metavar="LIST.jsonl", readable=False, help="Judge many clips.")
    ] = None,
    realtime: Annotated[bool, typer.Option("--realtime", help="Feed clips at their natural speed.")] = False,
    strictness: Annotated[
        str, typer.Option(metavar="lenient|normal|strict", help="Who gets the benefit of the doubt.")
    ] = "normal",
    as_json: Json = False,
    engine: Engine = DEFAULT_ENGINE,
    model: Model = None,
    device: Device = None,
    offline: Offline = False,
) -> None:
    """Rule on a recording or, without one, on the microphone."""
    if clip and batch:
        raise InputError("Give a clip or --batch, not both.")
    strictness = strictness_called(strictness)
    with Songbook() as songbook:
        # Loaded last, so that a mistake in the input is reported at once.
        load_judge = cache(partial(Judge, songbook, engine=engine, model=model, offline=offline))
        rule_on_clip = partial(_rule_on_clip, load_judge, realtime=realtime)
        if batch:
            entries = read_batch(batch, Entry(word, deadline, tuple(used or ()), strictness))
            _rule_on_batch(entries, songbook, rule_on_clip, as_json=as_json)
            return
        if word is None:
            raise InputError("Which word must be sung? Give it like this: judge check --word moon")
        terms = Terms.parse(songbook, word, deadline, used or (), strictness)
        ruling = rule_on_clip(clip, terms) if clip else _rule_on_microphone(load_judge, device, terms)
    if as_json:
        print_json(ruling.to_dict())
    else:
        show(ruling)


def _rule_on_clip(load_judge: Callable[[], Judge], clip: Path, terms: Terms, *, realtime: bool) -> Ruling:
    recording = Recording(read_clip(clip), realtime=realtime)
    return load_judge()._rule_on_recording(recording, terms)


def _rule_on_microphone(load_judge: Callable[[], Judge], device: str | None, terms: Terms) -> Ruling:
    microphone, judge = Microphone(device), load_judge()
    with microphone, listening(microphone, terms.trigger.text, terms.deadline_s):
        return judge._rule_on_microphone(microphone, terms)


def _rule_on_batch(
    entries: list[Entry], songbook: Songbook, rule_on_clip: Callable[[Path, Terms], Ruling], *, as_json: bool
) -> None:
    all_judged = True
    for entry in entries:
        try:
            if entry.fault or entry.word is None:
                raise InputError(entry.fault)
            terms = Terms.parse(songbook, entry.word, entry.deadline, entry.used, entry.strictness)
            ruling = rule_on_clip(entry.path, terms)
        except InputError as error:
            all_judged = False
            complain(str(error))
            if as_json:
                print_json({"file": entry.file, "error": str(error)})
            continue
        if as_json:
            print_json({"file": entry.file, **ruling.to_dict()})
        else:
            out.print(text(f"{entry.file}, with “{entry.word}”", "dim"))
            show(ruling)
    if not all_judged:
        raise typer.Exit(UNUSABLE)
