"""The `serve` command."""

import signal
from typing import Annotated

import typer

from eval_platform.cli.common import open_project

app = typer.Typer()


@app.command()
def serve(
    context: typer.Context,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port; 0 picks a free one.")] = 8000,
    host: Annotated[str, typer.Option(help="The address. Any but loopback needs a token.")] = "127.0.0.1",
    token: Annotated[
        str | None,
        typer.Option(envvar="EVAL_PLATFORM_TOKEN", help="The secret that people and programs must present."),
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(help="A further name to answer to, such as a reverse proxy's. Needs a token."),
    ] = None,
) -> None:
    """Start the workbench and the HTTP API."""
    from eval_platform.web.app import create_app
    from eval_platform.web.server import address_of, listen, server_for

    project = open_project(context)
    workbench = create_app(project, host=host, token=token, allowed_hosts=allow_host or (), warm=True)
    with listen(host, port) as listener:
        server = server_for(workbench, lambda: print(f"Workbench: {address_of(listener)}", flush=True))
        # Uvicorn raises the signal again once it has stopped. Being told to stop is no failure.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            server.run([listener])
        except KeyboardInterrupt:
            return
