"""Text that is made to fit."""

from collections.abc import Iterable

from rich.text import Text

from judge.cli._console import out


def cut(line: Text, width: int, *, pad: bool = False) -> Text:
    line = line.copy()
    line.truncate(max(width, 1), overflow="ellipsis", pad=pad)
    return line


def wrapped(lines: Iterable[Text], width: int) -> list[Text]:
    return [each for line in lines for each in line.wrap(out, max(width, 2), overflow="fold", no_wrap=False)]


def labelled(label: Text, value: Text, width: int) -> list[Text]:
    """The value wraps beside its label, or beneath it where that would leave it too little."""
    if label.cell_len > width // 2:
        return wrapped([label, Text.assemble("  ", value)], width)
    lines = wrapped([value], width - label.cell_len)
    return [Text.assemble(" " * label.cell_len if place else label, line) for place, line in enumerate(lines)]
