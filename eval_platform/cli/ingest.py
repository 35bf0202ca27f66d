"""The `ingest` command."""

import typer

app = typer.Typer()
