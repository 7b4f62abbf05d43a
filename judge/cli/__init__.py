"""The `judge` command, one module for each subcommand. Private."""

import sys
from types import TracebackType

_usual_report = sys.excepthook


def _report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    if not isinstance(error, KeyboardInterrupt):
        _usual_report(kind, error, trace)


sys.excepthook = _report  # here, because Ctrl-C may come while the commands are still being imported
