"""The `forget` command."""

import typer

app = typer.Typer()
