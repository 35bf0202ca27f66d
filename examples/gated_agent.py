"""A rent-collection agent whose replies go through the gate. It needs no API key.

    python examples/gated_agent.py                  # in process, in a temporary project
    python examples/gated_agent.py PROJECT          # keeps the project, for `eval-platform -C PROJECT serve`
    python examples/gated_agent.py --url http://127.0.0.1:8000    # through that server

`ScriptedModel` stands where your model would be. It errs on purpose.
"""

import argparse
import json
import tempfile
from datetime import UTC, datetime, timedelta

from eval_platform.gate import Gate, GateClient
from eval_platform.gate.base import BaseGate
from eval_platform.project import Project

AGENT = "example"
SETTINGS = """\
language: en
gate:
  rubric: none  # code checks only; with a claude or openai judge, remove this line
  rules:
    - {name: instalment_floor, kind: amount, min: 300, near: [instalments], on_failure: hold}
    - {kind: future_date}
"""
DUE = datetime.now(UTC).date() + timedelta(days=14)
SCRIPT = {
    "How much do I owe?": [f"You owe $1,850.50, due on {DUE:%B %d}."],
    "Can I split it in three?": ["Yes: 3 instalments of $606.83.", "Yes: 3 instalments of $616.83."],
    "Make it ten, then.": ["Sure, 10 instalments of $185.05.", "I can do 8 instalments of $231.31."],
}


class ScriptedModel:
    def __init__(self, question: str) -> None:
        self._drafts = iter(SCRIPT[question])

    def write(self) -> str:
        return next(self._drafts)

    def revise(self, draft: str, reasons: list[str]) -> str:
        """A real model would be shown its draft and the reasons, and asked to write it again."""
        print(f"  draft:  {draft}\n  gate:   rejected. {' '.join(reasons)}")
        return next(self._drafts)


def look_up_debt() -> list[dict[str, object]]:
    call = {"id": "1", "type": "function", "function": {"name": "get_debt", "arguments": "{}"}}
    result = json.dumps({"total": 1850.5, "due_date": DUE.isoformat()})
    return [
        {"role": "assistant", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "1", "content": result},
    ]


def converse(gate: BaseGate) -> None:
    lessons = [lesson.text for lesson in gate.lessons()]
    messages: list[dict[str, object]] = [
        {"role": "system", "content": " ".join(["You collect rent.", *lessons])}
    ]
    for turn, question in enumerate(SCRIPT):
        print(f"customer: {question}")
        messages.append({"role": "user", "content": question})
        if turn == 0:
            messages += look_up_debt()
        model = ScriptedModel(question)
        reply = gate.guard(messages, model.write(), model.revise, session_id="example-1")
        print(f"  draft:  {reply.draft}\n  gate:   {reply.decision.status}. {' '.join(reply.reservations)}")
        if reply.text is None:
            print(f"(held for a person, as decision {reply.decision.id})")
        else:
            print(f"agent:    {reply.text}\n")
            messages.append({"role": "assistant", "content": reply.text})


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("project", nargs="?")
    parser.add_argument("--url")
    options = parser.parse_args(arguments)
    if options.url:
        with GateClient(options.url, AGENT) as client:
            return converse(client)
    with tempfile.TemporaryDirectory() as temporary:
        project = Project.create(options.project or temporary)
        if AGENT not in project.agent_files():
            (project.root / "agents" / f"{AGENT}.yaml").write_text(SETTINGS, encoding="utf-8")
        with Gate(project, AGENT) as gate:
            return converse(gate)


if __name__ == "__main__":
    main()
