"""One conversation, written in every format that can be ingested."""

import csv
import io
import json
from datetime import UTC, datetime, timedelta

import xlsxwriter

from eval_platform.sessions.ingest import ingest_files
from eval_platform.sessions.raw_store import RawStore

START = datetime(2026, 3, 17, 12, 15, tzinfo=UTC)
TURNS = [
    ("user", "Olá, não consigo pagar"),
    ("assistant", 'Posso parcelar: 3x de R$ 410,50; "sem juros"'),
    ("user", "ok\né só isso"),
    ("assistant", "Até logo"),
]


def at(turn):
    return START + timedelta(minutes=turn)


def native(session_id="007", turns=TURNS, start=START, **fields):
    messages = [
        {"role": role, "content": text, "at": (start + timedelta(minutes=i)).isoformat()}
        for i, (role, text) in enumerate(turns)
    ]
    return {"session_id": session_id, "messages": messages} | fields


def json_lines(*records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def table_rows(header=("session_id", "role", "content", "timestamp"), when=datetime.isoformat):
    return [list(header), *(["007", role, text, when(at(i))] for i, (role, text) in enumerate(TURNS))]


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def as_xlsx(**sheets):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"default_date_format": "dd/mm/yyyy hh:mm"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return content.getvalue()


def whatsapp(header="{:%d/%m/%Y %H:%M} - ", agent="Imobiliária Sol", customer="Ana Lima"):
    return "".join(
        f"{header.format(at(i) - timedelta(hours=3))}{customer if role == 'user' else agent}: {text}\n"
        for i, (role, text) in enumerate(TURNS)
    )


def model_calls(turns=TURNS):
    """The turn number, the history and the reply of each call."""
    messages = [{"role": role, "content": text} for role, text in turns]
    return [
        (i, messages[:i], message) for i, message in enumerate(messages) if message["role"] == "assistant"
    ]


def langfuse(turns=TURNS):
    return [
        {
            "id": f"g{i}",
            "traceId": f"t{i}",
            "sessionId": "007",
            "type": "GENERATION",
            "startTime": at(i - 1).isoformat(),
            "endTime": at(i).isoformat(),
            "input": json.dumps(history),
            "output": json.dumps(reply),
        }
        for i, history, reply in model_calls(turns)
    ]


def otlp(attribute_sets):
    spans = [
        {
            "traceId": f"t{i}",
            "spanId": f"s{i}",
            "startTimeUnixNano": str(int(at(2 * i).timestamp()) * 10**9),
            "attributes": [
                {"key": key, "value": {"stringValue": value}} for key, value in attributes.items()
            ],
        }
        for i, attributes in enumerate(attribute_sets)
    ]
    return {"resourceSpans": [{"resource": {}, "scopeSpans": [{"spans": spans[::-1]}]}]}


def gen_ai(turns=TURNS):
    def parts(messages):
        return json.dumps(
            [{"role": m["role"], "parts": [{"type": "text", "content": m["content"]}]} for m in messages]
        )

    return otlp(
        {
            "gen_ai.conversation.id": "007",
            "gen_ai.input.messages": parts(history),
            "gen_ai.output.messages": parts([reply]),
        }
        for _, history, reply in model_calls(turns)
    )


def open_inference(turns=TURNS):
    def flat(side, messages):
        pairs = {
            f"llm.{side}_messages.{i}.message.{k}": v for i, m in enumerate(messages) for k, v in m.items()
        }
        return dict(sorted(pairs.items()))

    return otlp(
        {"session.id": "007", "openinference.span.kind": "LLM"}
        | flat("input", history)
        | flat("output", [reply])
        for _, history, reply in model_calls(turns)
    )


def ingest(project, agent, content, name="export", **options):
    path = project.root.parent / "given" / name
    path.parent.mkdir(exist_ok=True)
    if isinstance(content, dict | list):
        content = json.dumps(content)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return ingest_files(project, agent, [path], **options)


def stored(project, agent):
    store = RawStore(project, agent)
    return [session for day in store.days() for session in store.sessions(day)]


def turns_of(stored_session):
    return [(message.role, message.content) for message in stored_session.session.messages]
