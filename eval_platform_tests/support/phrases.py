"""Finds every text that the workbench translates."""

import ast

from jinja2 import nodes

from eval_platform.web.templating import TEMPLATES, environment

_TEXT_ARGUMENTS = {"_": 1, "t": 1, "phrase": 1, "Tab": 1, "_n": 2, "n": 2}


def phrases():
    """Each text, with a file that uses it."""
    found = {}
    for path in sorted(TEMPLATES.rglob("*.html")):
        for call in environment("en").parse(path.read_text(encoding="utf-8")).find_all(nodes.Call):
            name = getattr(call.node, "name", None) or getattr(call.node, "attr", None)
            given = call.args[: _TEXT_ARGUMENTS.get(name, 0)]
            found |= {item.value: path for item in given if isinstance(item, nodes.Const)}
    for path in sorted(TEMPLATES.parent.rglob("*.py")):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call):
                name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
                given = call.args[: _TEXT_ARGUMENTS.get(name, 0)]
                found |= {item.value: path for item in given if isinstance(item, ast.Constant)}
    return found
