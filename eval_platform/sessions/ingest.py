"""Taking files of conversations into an agent's raw store."""

from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack, closing
from datetime import UTC, date, datetime
from pathlib import Path

from eval_platform.config.agent import Agent
from eval_platform.errors import UserError
from eval_platform.files.sources import CutShort, Source, files_under
from eval_platform.hashing import fingerprint
from eval_platform.privacy.identifiers import mask_file_name
from eval_platform.project import Project
from eval_platform.sessions import versions
from eval_platform.sessions.inbox import Inbox
from eval_platform.sessions.ingest_report import LISTED_ROWS, FileReport, IngestReport
from eval_platform.sessions.raw_store import RawStore
from eval_platform.sessions.raw_writer import batches
from eval_platform.sessions.readers.detect import NotConversations, read_sessions
from eval_platform.sessions.readers.reading import BadRow, Found, Reading
from eval_platform.sessions.set_aside import SetAside

__all__ = ["IngestReport", "drain_inbox", "inbox_files", "ingest_files"]


def ingest_files(
    project: Project,
    agent: Agent,
    paths: Iterable[Path | str],
    format: str | None = None,
    day: date | None = None,
    dry_run: bool = False,
    progress: Callable[[int], None] | None = None,
) -> IngestReport:
    """Reads files, folders and archives. A file that cannot be read is reported, and holds up no other.

    `progress` is told how many more sessions have been read.
    """
    paths = [Path(path) for path in paths]
    for path in paths:
        if not path.exists():
            raise UserError("there is no such file", where=mask_file_name(path.name), fix="Check the path.")
    intake = _Intake(project, agent, format, day, dry_run, progress)
    for path in paths:
        files = files_under(path) if path.is_dir() else [path]
        if not files:
            raise UserError("is an empty folder", where=mask_file_name(path.name), fix="Check the path.")
        intake.take_together(files, among_others=path.is_dir())
    return intake.report


def inbox_files(project: Project, agent: Agent) -> list[Path]:
    """The files for which a drain has something to do."""
    return Inbox(project, agent.name).waiting()


def drain_inbox(project: Project, agent: Agent) -> IngestReport:
    """Ingests the agent's inbox. A file leaves it only once all that it holds is stored or set aside."""
    intake = _Intake(project, agent)
    inbox = Inbox(project, agent.name)
    for arrival in inbox.arrivals():
        reports = intake.take(arrival.path, may_grow=arrival.may_grow)
        if arrival.may_grow and any(report.unfinished for report in reports):
            for report in reports:
                report.error = None
                report.notices.append("it ends midway, so it stays in the inbox in case more is coming")
            continue
        errors = [report.error for report in reports if report.error]
        if kept := inbox.finish(arrival, reports[0].name, errors[0] if errors else None):
            reports[-1].notices.append(f"moved to {kept}")
    return intake.report


class _Intake:
    def __init__(
        self,
        project: Project,
        agent: Agent,
        format: str | None = None,
        day: date | None = None,
        dry_run: bool = False,
        progress: Callable[[int], None] | None = None,
    ) -> None:
        self._project, self._agent, self._format = project, agent, format or agent.ingest.format
        self._day, self._dry_run, self._progress = day, dry_run, progress
        self._now = datetime.now(UTC)
        self.report = IngestReport()

    def take_together(self, paths: list[Path], among_others: bool) -> None:
        first = len(self.report.files)
        for path in paths:
            self.take(path, among_others=among_others)
        _insist_on_something(self.report.files[first:])

    def take(self, path: Path, may_grow: bool = False, among_others: bool = False) -> list[FileReport]:
        name = mask_file_name(path.name)
        reports: list[FileReport] = []
        try:
            for source in Source.of(path, name).unpacked(mask_file_name):
                reports.append(self._take_source(source, may_grow, among_others or source.packed))
            if not reports:
                raise UserError("is an empty archive", where=name, fix="Export it again.")
        except UserError as error:
            reports.append(FileReport(name, error=str(error), unfinished=isinstance(error, CutShort)))
        if not among_others:
            _insist_on_something(reports)
        self.report.files += reports
        return reports

    def _take_source(self, source: Source, may_grow: bool, among_others: bool) -> FileReport:
        # A dry run must not so much as create the project's secret.
        keyed_hash = fingerprint if self._dry_run else self._project.keyed_hash
        reading = Reading(source, self._agent, keyed_hash, lambda: self._project.raw, self._format or "")
        report = FileReport(source.name, understood=reading.understood, notices=reading.notices)
        with ExitStack() as stack:
            aside = None if self._dry_run else stack.enter_context(SetAside(self._project, self._agent.name))

            def refuse(row: BadRow) -> None:
                report.unfinished |= row.unfinished
                if row.unfinished and may_grow:
                    return
                if aside and not aside.add(source.name, row):
                    report.outcomes["forgotten"] += 1
                    return
                report.set_aside += 1
                self.report.set_aside_file = str(aside.path) if aside else None
                if len(report.bad_rows) < LISTED_ROWS:
                    report.bad_rows.append((row.line, row.cause))

            found = stack.enter_context(closing(self._read(reading, report, refuse, among_others)))
            writer = None
            for batch in batches(found):
                if not self._dry_run:
                    store = RawStore(self._project, self._agent)
                    writer = writer or stack.enter_context(store.writer(source.name, self._day, self._now))
                    result = writer.write(batch)
                    report.outcomes += result.counts
                    for row in result.refused:
                        refuse(row)
                if self._progress:
                    self._progress(len(batch))
        report.bad_rows.sort()
        self._sum_up(reading, report)
        return report

    def _read(
        self, reading: Reading, report: FileReport, refuse: Callable[[BadRow], None], among_others: bool
    ) -> Generator[Found, None, None]:
        try:
            for item in read_sessions(reading):
                if isinstance(item, BadRow):
                    refuse(item)
                elif cause := versions.fault(item.session, self._now):
                    refuse(
                        BadRow(item.line, cause, item.session.model_dump(mode="json", exclude_defaults=True))
                    )
                else:
                    self._tally(item, report)
                    yield item
        except UserError as error:
            if among_others and isinstance(error, NotConversations):
                reading.format = ""
                reading.notice(f"skipped: it {error.problem}")
            else:
                report.error, report.unfinished = str(error), isinstance(error, CutShort)

    def _tally(self, found: Found, report: FileReport) -> None:
        report.sessions += 1
        report.roles.update([message.role for message in found.session.messages])
        if self._dry_run and not report.preview:
            report.preview.append(found.session)
        if times := versions.span(found.session):
            day = times[0].astimezone(self._agent.zone).date().isoformat()
            report.first_day = min(report.first_day or day, day)
            report.last_day = max(report.last_day or day, day)
        else:
            report.undated += 1

    def _sum_up(self, reading: Reading, report: FileReport) -> None:
        report.format = reading.format
        if reading.dates.guessed:
            order = reading.dates.usual.replace("_", " ")
            reading.notice(
                f"day and month are ambiguous; dates were read {order}, as the agent's language is "
                f"{self._agent.language}. Set `ingest.date_order` to say otherwise"
            )
        if report.undated and not self._day:
            reading.notice(
                f"sessions with no timestamps ({report.undated:,}) belong to the day on which they first "
                "arrived. `--day` gives them another"
            )
        if reading.left_out:
            kinds = ", ".join(f"{kind} ({count:,})" for kind, count in reading.left_out.items())
            reading.notice(f"left out, as no part of a conversation: {kinds}")


def _insist_on_something(reports: list[FileReport]) -> None:
    """Skipping a photo beside a chat is fine. Skipping everything is not."""
    if not any(report.format or report.error for report in reports):
        reports[
            0
        ].error = f"{reports[0].name}: no conversations here. See docs/formats.md for what can be read."
