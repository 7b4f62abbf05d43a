"""The files that make up the pages."""

import mimetypes
from pathlib import Path

from starlette.responses import FileResponse
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

_STATIC = Path(__file__).parent / "static"

# Windows may have scripts registered as plain text, which browsers refuse to run as modules.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("image/svg+xml", ".svg")


def page(folder: str) -> FileResponse:
    return FileResponse(_STATIC / folder / "index.html")


def files(*folders: str) -> list[Mount]:
    return [Mount(f"/static/{name}", StaticFiles(directory=_STATIC / name)) for name in ("shared", *folders)]
