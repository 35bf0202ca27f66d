"""The `anonymize` command."""

import typer

app = typer.Typer()
