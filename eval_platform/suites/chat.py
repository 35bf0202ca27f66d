"""Transcripts in the chat form that agents and fine-tuning services take."""

from collections.abc import Sequence
from typing import Any

from eval_platform.sessions.model import Message


def reply_span(messages: Sequence[Message], turn: int) -> tuple[int, int] | None:
    """The slice of the agent's reply that holds this turn, if it is one that answers the customer.

    A reply may be several messages in a row.
    """

    def is_text(index: int) -> bool:
        if not 0 <= index < len(messages):
            return False
        message = messages[index]
        return message.role == "assistant" and bool(message.content.strip()) and not message.tool_calls

    start, end = turn - 1, turn
    if not is_text(start):
        return None
    while is_text(start - 1):
        start -= 1
    while is_text(end):
        end += 1
    return (start, end) if any(message.role == "user" for message in messages[:start]) else None


def chat_messages(messages: Sequence[Message]) -> list[dict[str, Any]]:
    """As OpenAI writes them. Each tool call gets an id, and its result the same one."""
    chat: list[dict[str, Any]] = []
    unanswered: list[tuple[str, str]] = []
    for number, message in enumerate(messages, 1):
        item: dict[str, Any] = {"role": message.role, "content": message.content}
        if message.tool_calls:
            unanswered = [(call.id, f"call_{number}_{n}") for n, call in enumerate(message.tool_calls, 1)]
            item["tool_calls"] = [
                {"id": new, "type": "function", "function": {"name": call.name, "arguments": call.arguments}}
                for call, (_, new) in zip(message.tool_calls, unanswered, strict=True)
            ]
        elif message.role == "tool" and unanswered:
            place = next((n for n, ids in enumerate(unanswered) if ids[0] == message.tool_call_id), 0)
            item["tool_call_id"] = unanswered.pop(place)[1]
        elif not message.content.strip():
            continue
        elif message.role == "tool":
            # Services refuse a result with no call, yet the agent did know what it says.
            item["role"] = "system"
        chat.append(item)
    return chat
