"""The time and memory that `ingest` takes on twelve-turn sessions with distinct text.

python benchmarks/ingest.py [SESSIONS...]

The floor is the standard library's parser over the same file, with no validation and no storage.
"""

import csv
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from eval_platform.project import Project

_WORDS = [
    "oi",
    "não",
    "consigo",
    "pagar",
    "o",
    "aluguel",
    "este",
    "mês",
    "posso",
    "parcelar",
    "em",
    "três",
    "vezes",
    "boleto",
    "vence",
    "amanhã",
    "obrigado",
]


def sessions(count: int) -> Iterator[dict[str, Any]]:
    rng, first = random.Random(0), datetime.now(UTC).replace(microsecond=0) - timedelta(days=31)
    for number in range(count):
        start = first + timedelta(seconds=number * 30 * 86_400 // count)
        messages = [
            {
                "role": ("user", "assistant")[turn % 2],
                "content": f"{' '.join(rng.choices(_WORDS, k=12))} {number}-{turn}",
                "at": (start + timedelta(seconds=20 * turn)).isoformat(),
            }
            for turn in range(12)
        ]
        yield {"session_id": f"s{number}", "customer": {"id": f"c{number // 2}"}, "messages": messages}


def write(path: Path, count: int) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        if path.suffix == ".jsonl":
            file.writelines(json.dumps(session, ensure_ascii=False) + "\n" for session in sessions(count))
            return
        table = csv.writer(file)
        table.writerow(["session_id", "customer_id", "role", "content", "at"])
        for session in sessions(count):
            table.writerows(
                [session["session_id"], session["customer"]["id"], *m.values()] for m in session["messages"]
            )


def floor_seconds(path: Path) -> float:
    started = time.process_time()
    with path.open(encoding="utf-8", newline="") as file:
        for _ in map(json.loads, file) if path.suffix == ".jsonl" else csv.reader(file):
            pass
    return time.process_time() - started


def measure(folder: Path, path: Path, count: int) -> tuple[float, float]:
    """CPU seconds and peak megabytes of the real command."""
    project = Project.create(folder / "project")
    project.add_agent("rent")
    command = [
        "-m",
        "eval_platform",
        "-C",
        str(project.root),
        "ingest",
        str(path),
        "--agent",
        "rent",
        "--json",
    ]
    with subprocess.Popen([sys.executable, *command], stdout=subprocess.PIPE) as process:
        assert process.stdout and json.load(process.stdout)["added"] == count
        usage = os.wait4(process.pid, 0)[2]
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    print("| File | Sessions | MB | CPU seconds | Sessions per CPU second | Peak MB | Floor, CPU seconds |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for suffix in (".jsonl", ".csv"):
        for count in map(int, sys.argv[1:] or ("34000", "340000")):
            with tempfile.TemporaryDirectory() as folder:
                write(path := Path(folder) / f"export{suffix}", count)
                seconds, peak = measure(Path(folder), path, count)
                figures = f"{seconds:.1f} | {count / seconds:,.0f} | {peak:.0f} | {floor_seconds(path):.1f}"
                print(f"| {suffix} | {count:,} | {path.stat().st_size / 1e6:.0f} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
