"""Shows a ruling and its evidence to people."""

from rich.text import Text

from judge.cli._console import out, text
from judge.ruling._ruling import Lyric, Ruling, Verdict
from lyric_corpus._song import song_name

_BANNERS = {"accept": ("YES", "green"), "reject": ("NO", "red"), "ask": ("ASK THE TABLE", "yellow")}


def show(ruling: Ruling) -> None:
    out.print(banner(ruling.ruling), text(ruling.explanation, "bold"))
    evidence = {
        "Song": ruling.song and text(song_name(ruling.song)),
        "Lyric": ruling.lyric and marked(ruling.lyric),
        "Heard": text(ruling.heard),
        "Began": ruling.onset_s is not None and Text(f"{ruling.onset_s:.1f} s after the start"),
        "Sure": ruling.confidence is not None and Text(f"{min(ruling.confidence, 0.99):.0%}"),
        "If no one says": ruling.default
        and Text("it counts" if ruling.default == "accept" else "it doesn't count"),
    }
    for label, value in evidence.items():
        if value:
            out.print(Text(f"  {label + ':':<6}", "dim"), value)


def banner(verdict: Verdict) -> Text:
    words, colour = _BANNERS[verdict]
    return Text(f" {words} ", f"bold reverse {colour}")


def marked(lyric: Lyric) -> Text:
    """The five words in [brackets] and the trigger in *stars*, so that the marks outlive the colours."""

    def stretch(start: int, end: int | None) -> Text:
        return text(lyric.text[start:end].replace("\n\n", "\n").replace("\n", " / "))

    if not lyric.five_words or not lyric.trigger:
        return stretch(0, None)
    (start, end), (trigger_start, trigger_end) = lyric.five_words, lyric.trigger
    trigger = Text.assemble("*", stretch(trigger_start, trigger_end), "*", style="bold yellow")
    five = Text.assemble(
        "[", stretch(start, trigger_start), trigger, stretch(trigger_end, end), "]", style="underline"
    )
    return Text.assemble(stretch(0, start), five, stretch(end, None))
