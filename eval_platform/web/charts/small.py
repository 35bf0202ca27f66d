"""Charts that fit in a line of a table. `tone` is `accent`, `good`, `warn`, `bad` or `muted`."""

from collections.abc import Sequence

from markupsafe import Markup


def _position(value: float, lowest: float, highest: float) -> float:
    return 100 * min(1.0, max(0.0, (float(value) - lowest) / ((highest - lowest) or 1)))


def _svg(kind: str, tone: str, label: str, shapes: Sequence[str]) -> Markup:
    # With no label the chart only repeats a number that stands beside it.
    name = Markup('role="img" aria-label="%s"') % label if label else Markup('aria-hidden="true"')
    return Markup('<svg class="%s tone-%s" %s>%s</svg>') % (kind, tone, name, Markup("".join(shapes)))


def _mark(at: float) -> str:
    return f'<line class="mark" x1="{at:.1f}%" x2="{at:.1f}%" y1="0" y2="16"/>'


def bar(
    share: float | None,
    label: str = "",
    tone: str = "accent",
    mark: float | None = None,
    low: float | None = None,
    high: float | None = None,
) -> Markup:
    """A share of a whole, with an optional limit and an optional interval."""
    shapes = ['<rect class="track" y="4" width="100%" height="8" rx="2"/>']
    if share:
        shapes.append(f'<rect class="fill" y="4" width="{_position(share, 0, 1):.1f}%" height="8" rx="2"/>')
    if low is not None and high is not None:
        start, end = _position(low, 0, 1), _position(high, 0, 1)
        shapes.append(f'<rect class="range" x="{start:.1f}%" width="{end - start:.1f}%" height="16" rx="2"/>')
    if mark is not None:
        shapes.append(_mark(_position(mark, 0, 1)))
    return _svg("bar", tone, label, shapes)


def interval(
    value: float | None,
    low: float | None,
    high: float | None,
    label: str = "",
    tone: str = "accent",
    mark: float | None = None,
    scale: tuple[float, float] = (0, 1),
) -> Markup:
    """An estimate as a dot on its interval. For a difference, pass `scale=(-1, 1), mark=0`."""
    shapes = ['<rect class="track" y="7" width="100%" height="2" rx="1"/>']
    if low is not None and high is not None:
        start, end = _position(low, *scale), _position(high, *scale)
        shapes.append(
            f'<rect class="range" x="{start:.1f}%" y="4" width="{end - start:.1f}%" height="8" rx="4"/>'
        )
    if mark is not None:
        shapes.append(_mark(_position(mark, *scale)))
    if value is not None:
        shapes.append(f'<circle class="dot" cx="{_position(value, *scale):.1f}%" cy="8" r="4.5"/>')
    return _svg("bar", tone, label, shapes)


def sparkline(
    shares: Sequence[float | None], label: str = "", tone: str = "accent", relative: bool = False
) -> Markup:
    """The shape of a series. So that noise looks small, it spans 30 points (30% if `relative`) or more."""
    known = [(index, share) for index, share in enumerate(shares) if share is not None]
    if len(known) < 2:
        return Markup()
    lowest, highest = min(share for _, share in known), max(share for _, share in known)
    margin = max(0.0, 0.3 * (highest if relative else 1) - (highest - lowest)) / 2
    points = " ".join(
        f"{_position(index, known[0][0], known[-1][0]):.1f},"
        f"{100 - _position(share, lowest - margin, highest + margin):.1f}"
        for index, share in known
    )
    line = f'<svg viewBox="0 -6 100 112" preserveAspectRatio="none"><polyline points="{points}"/></svg>'
    return _svg("sparkline", tone, label, [line])
