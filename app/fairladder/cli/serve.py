"""`fairladder serve`."""

import gc
from typing import Annotated

import typer

from fairladder.cli.common import DataDir, Exercises, open_site


def serve(
    host: Annotated[str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")] = None,
    port: Annotated[int | None, typer.Option(help="0 picks a free one.", show_default="8000")] = None,
    public_url: Annotated[str | None, typer.Option(help="Where people reach the server, behind a proxy.")] = None,
    exercises: Exercises = None,
    data_dir: DataDir = None,
) -> None:
    """Start the server."""
    gc.disable()  # Until the server has loaded: all of that lives on, so collecting it only takes time.
    from fairladder.web import server

    with open_site(
        serving=True, host=host, port=port, public_url=public_url, exercises=exercises, data_dir=data_dir
    ) as site:
        server.serve(site, typer.echo)
