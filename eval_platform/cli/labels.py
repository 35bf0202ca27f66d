"""The `labels` command."""

import typer

app = typer.Typer()
