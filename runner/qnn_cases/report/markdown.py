"""A bounded Markdown summary of a run, for a CI job page."""

import re

from qnn_cases.text import printable

# Everything that starts inline markup, HTML, an entity, a cell, math, an emoji or a mention.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~$:@#!]|^[-+=]|(?<=\d)[.)](?= |$)|(?<=www)\.", re.IGNORECASE)


def escape(text: str) -> str:
    """Return `text` as one line that Markdown shows literally, in a table cell too."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(printable(text).split()))
