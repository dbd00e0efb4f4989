"""`fairladder reset-password`."""

from typing import Annotated

import typer

from fairladder.cli.common import DataDir, open_site


def reset_password(login: Annotated[str, typer.Argument(metavar="LOGIN")], data_dir: DataDir = None) -> None:
    """Print a link with which someone, an administrator too, chooses a new password."""
    from fairladder.services.resets import reset_from_terminal

    with open_site(with_rungs=False, data_dir=data_dir) as site:
        link = site.settings.address + reset_from_terminal(site, login.strip().lower())
    typer.echo(f"This link works once, for a day:\n{link}")
