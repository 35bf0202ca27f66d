"""Other ways to make the calls of judge_speed.py: `python judge_speed_peers.py PEER REQUESTS CONCURRENCY`."""

import asyncio
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

MODEL = "claude-sonnet-5-6"


def arguments(request: dict) -> dict:
    return {
        "model": MODEL,
        "max_tokens": 4096,
        "system": request["system"],
        "messages": [{"role": "user", "content": request["user"]}],
        "output_config": {"format": {"type": "json_schema", "schema": request["schema"]}},
    }


def answer_of(message) -> dict:
    return json.loads(next(block.text for block in message.content if block.type == "text"))


def bare(requests: list[dict], concurrency: int, folder: Path) -> list[dict]:
    import anthropic

    async def ask_all() -> list[dict]:
        slots = asyncio.Semaphore(concurrency)
        async with anthropic.AsyncAnthropic() as client:

            async def ask(request: dict) -> dict:
                async with slots:
                    return answer_of(await client.messages.create(**arguments(request)))

            return await asyncio.gather(*map(ask, requests))

    return asyncio.run(ask_all())


def threads(requests: list[dict], concurrency: int, folder: Path) -> list[dict]:
    import anthropic

    with anthropic.Anthropic() as client, ThreadPoolExecutor(8) as pool:
        return list(
            pool.map(lambda request: answer_of(client.messages.create(**arguments(request))), requests)
        )


def inspect_ai(requests: list[dict], concurrency: int, folder: Path) -> list[dict]:
    """One sample a session, whose solver makes both calls through inspect's cache, so that it can resume."""
    from inspect_ai import Task, eval
    from inspect_ai.dataset import Sample
    from inspect_ai.model import ChatMessageSystem, ChatMessageUser, GenerateConfig, ResponseSchema, get_model
    from inspect_ai.solver import solver

    by_session: dict[str, list[dict]] = {}
    for request in requests:
        by_session.setdefault(request["user"], []).append(request)
    answers = []

    async def ask(request: dict) -> None:
        config = GenerateConfig(response_schema=ResponseSchema(name="answer", json_schema=request["schema"]))
        messages = [ChatMessageSystem(content=request["system"]), ChatMessageUser(content=request["user"])]
        answers.append(
            json.loads((await get_model().generate(messages, config=config, cache=True)).completion)
        )

    @solver
    def judge():
        async def solve(state, generate):
            for request in by_session[state.input_text]:
                await ask(request)
            return state

        return solve

    eval(
        Task(dataset=[Sample(input=text) for text in by_session], solver=judge()),
        model=f"anthropic/{MODEL}",
        model_args={"streaming": False},
        max_connections=concurrency,
        max_tokens=4096,
        display="none",
        log_dir=str(folder / "inspect-logs"),
    )
    return answers


if __name__ == "__main__":
    peer, path, concurrency = sys.argv[1], Path(sys.argv[2]), int(sys.argv[3])
    requests = json.loads(path.read_text(encoding="utf-8"))
    answers = {"bare": bare, "threads": threads, "inspect-ai": inspect_ai}[peer](
        requests, concurrency, path.parent
    )
    sys.exit(0 if len(answers) == len(requests) else f"{peer} got {len(answers)} of {len(requests)} answers")
