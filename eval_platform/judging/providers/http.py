"""The HTTP settings that every provider shares."""

from typing import Any

import httpx2

from eval_platform.config.judge import JudgeSettings


def client_options(settings: JudgeSettings) -> dict[str, Any]:
    return {
        # The runner times each call as a whole, which a server that trickles bytes cannot stretch.
        "timeout": httpx2.Timeout(None, connect=min(10, settings.timeout_seconds / 2)),
        "limits": httpx2.Limits(max_connections=None, max_keepalive_connections=settings.concurrency),
    }
