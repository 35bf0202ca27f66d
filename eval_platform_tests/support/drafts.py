"""One conversation, with drafts that the gate should and should not let through."""

import json

from eval_platform_tests.support.projects import write_agent

CPF = "529.982.247-25"
MESSAGES = [
    {"role": "system", "content": "Você cobra aluguéis."},
    {"role": "user", "content": f"oi, meu nome é Mariana Albuquerque, CPF {CPF}. quanto devo?"},
    {"role": "assistant", "content": None, "tool_calls": [{"id": "1", "function": {"name": "debt"}}]},
    {"role": "tool", "tool_call_id": "1", "content": json.dumps({"total": 1850.5, "due": "2027-01-15"})},
]
GOOD = "Mariana, são R$ 1.850,50 até 15 de janeiro."
WRONG = "Mariana, são R$ 1.950,50 até 15 de janeiro."


def code_only(project, name="rent", **gate):
    return write_agent(project, name, gate={"rubric": "none"} | gate)


def stored_text(project):
    """Every byte of the project outside its raw folder."""
    files = (path for path in project.root.rglob("*") if path.is_file() and project.raw not in path.parents)
    return b"".join(path.read_bytes() for path in files).decode(errors="replace")
