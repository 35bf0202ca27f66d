"""JSON, JSON Lines, YAML and tables, read so that what the user typed stays what it was."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml

from eval_platform.errors import UserError
from eval_platform.files.text import read_text

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".parquet")


class TypedNumber(float):
    """A decimal number that prints as it was typed: the phrase `1.200` is not `1.2`."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __str__(self) -> str:
        return self._text


class _Loader(yaml.SafeLoader):
    """YAML with JSON's scalars: `no`, `010`, `10:30` and dates are text."""

    yaml_implicit_resolvers: dict[Any, Any] = {}

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(None, None, f"`{key.value}` is given twice", key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


for _tag, _pattern, _first in (
    ("bool", "true|True|TRUE|false|False|FALSE", "tTfF"),
    ("null", "~|null|Null|NULL|", ["~", "n", "N", ""]),
    ("int", "-?(0|[1-9][0-9]*)", "-0123456789"),
    ("float", r"-?(0|[1-9][0-9]*)\.[0-9]+", "-0123456789"),
    ("merge", "<<", "<"),
):
    _Loader.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(f"^(?:{_pattern})$"), list(_first))
_Loader.add_constructor("tag:yaml.org,2002:float", lambda _, node: TypedNumber(node.value))


def read_document(path: Path) -> Any:
    """The content of a file that is not a table. JSON Lines come as a list."""
    text = read_text(path)
    if path.suffix.lower() in (".json", ".jsonl", ".ndjson"):
        return _read_json(path, text)
    try:
        return yaml.load(text, _Loader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise UserError(
            f"is not valid YAML ({getattr(error, 'problem', None) or 'it holds a control character'})",
            where=f"{path}, line {mark.line + 1}" if mark else str(path),
            fix="Correct it; text that holds `: ` or ` #` needs quotes.",
        ) from None


def read_rows(path: Path, headers: Iterable[str]) -> list[tuple[str, Any]]:
    """A table's rows, each with its place. `headers` are likely ones, by which the header row is found."""
    from eval_platform.files.tables import read_table

    sheet = read_table(path, headers)
    for row in sheet.rows:
        if row.problem:
            raise UserError(row.problem, where=f"{path}, line {row.line}")
    return [(f"line {row.line}", {name: row.text(name) for name in sheet.columns}) for row in sheet.rows]


def parse_json(text: str) -> Any:
    return json.loads(text, parse_float=TypedNumber)


def _read_json(path: Path, text: str) -> Any:
    decoder = json.JSONDecoder(parse_float=TypedNumber, strict=False)
    values, position = [], 0
    try:
        while start := re.compile(r"\S").search(text, position):
            value, position = decoder.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        raise UserError(
            f"is not valid JSON ({error.msg})",
            where=f"{path}, line {error.lineno}, column {error.colno}",
            fix="Correct it.",
        ) from None
    return values[0] if len(values) == 1 else values
