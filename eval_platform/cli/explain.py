"""The `explain` command."""

import typer

app = typer.Typer()
