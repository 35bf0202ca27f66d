"""The `verdicts` command."""

import typer

app = typer.Typer()
