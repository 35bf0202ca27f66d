"""Listening on a port, with errors that say what to do."""

import errno
import socket

import uvicorn
from fastapi import FastAPI

from eval_platform.errors import UserError


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise UserError(f"port {port} is in use", fix="Choose another with `--port`.") from None
        raise UserError(
            f"cannot listen on {host}, port {port} ({error.strerror})", fix="Check `--host` and `--port`."
        ) from None
    # Accepted connections inherit this. Without it, each answer on a kept-alive one waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def server_for(app: FastAPI) -> uvicorn.Server:
    # No access log: an address can hold whatever someone typed into the search box.
    config = uvicorn.Config(
        app,
        access_log=False,
        log_level="warning",
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=10,
    )
    return uvicorn.Server(config)
