"""Where the schemas and the built-in suite are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel holds both folders inside the package; a checkout has them at its root.
SUITE_IS_INSTALLED = (_PACKAGE / "schema").is_dir()
_ROOT = _PACKAGE if SUITE_IS_INSTALLED else _PACKAGE.parents[1]

SCHEMA_FOLDER = _ROOT / "schema"
SUITE_FOLDER = _ROOT / "cases"
SUITE_PREFIX = "builtin:"
"""Starts a path within the built-in suite, wherever that is installed."""
