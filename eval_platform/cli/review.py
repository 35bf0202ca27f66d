"""The `review` command."""

import typer

app = typer.Typer()
