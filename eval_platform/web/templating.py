"""The Jinja environment of each language."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from eval_platform.web import charts, urls
from eval_platform.web.i18n import Locale

TEMPLATES = Path(__file__).parent / "templates"


def prose(text: str) -> Markup:
    """Escapes text, and sets what stands between backticks as code."""
    parts = str(text).split("`")
    return Markup().join(Markup("<code>%s</code>") % part if i % 2 else part for i, part in enumerate(parts))


@cache
def environment(language: str) -> Environment:
    locale = Locale(language)
    templates = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals |= {
        "_": locale.t,
        "_n": locale.n,
        "locale": locale,
        "charts": charts,
        "agent_url": urls.agent_url,
        "session_url": urls.session_url,
        "static": urls.static,
    }
    formats = ("percent", "points", "number", "money", "day", "moment", "term")
    templates.filters |= {name: getattr(locale, name) for name in formats} | {"prose": prose}
    return templates
