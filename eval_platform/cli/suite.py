"""The `suite` command."""

import typer

app = typer.Typer()
