"""The `gate` command."""

import typer

app = typer.Typer()
