"""Finding the sessions that labels name."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from eval_platform.config.agent import Agent
from eval_platform.project import Project
from eval_platform.storage.tables import TRANSCRIPTS


@dataclass(frozen=True)
class Located:
    session_id: str
    day: str
    content_hash: str


def session_ref(project: Project, given_id: str) -> str:
    """An id as the user wrote it may be a phone number, so only this stand-in is kept."""
    return project.keyed_hash("session", given_id)


def locate(project: Project, agent: Agent, refs: Collection[str]) -> dict[str, Located]:
    found = {session_ref(project, item.session_id): item for item in masked_sessions(project, agent.name)}
    return {ref: found[ref] for ref in refs if ref in found}


def masked_sessions(project: Project, agent: str, days: Iterable[str] | None = None) -> Iterable[Located]:
    for day in project.store.entries(TRANSCRIPTS, agent) if days is None else days:
        frame = project.store.read(TRANSCRIPTS, agent, [day], ["session_id", "content_hash"]).to_pydict()
        for session_id, content_hash in zip(frame["session_id"], frame["content_hash"], strict=True):
            yield Located(session_id, day, content_hash)


def sessions_per_day(project: Project, agent: Agent) -> dict[str, int]:
    return {day: entry.rows for day, entry in project.store.entries(TRANSCRIPTS, agent.name).items()}
