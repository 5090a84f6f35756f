"""Writes cases as short YAML that loads back to the same values."""

import re
from collections.abc import Iterable
from typing import Any

import yaml

from qnn_cases.case.idle_settings import without_idle_settings
from qnn_cases.case.parse import Spec

_KEY_ORDER = (
    *("name", "description", "link", "tags", "op", "model", "float_model", "opset", "attrs", "quant"),
    *("qdq_domain", "precision", "seed", "matrix", "exclude", "inputs", "nodes", "outputs", "tensors"),
)
_ONE_ENTRY_A_LINE = ("inputs", "nodes", "tensors", "when")


# PyYAML resolves scalars by YAML 1.1, where 7e-3 is text and `no` is false. These are the numbers of 1.2.
NUMBER = re.compile(
    r"(?:(?P<int>[-+]?[0-9]{1,400})|(?P<based>0x[0-9a-fA-F]{1,400}|0o[0-7]{1,400})"
    r"|(?P<float>[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?)"
    r"|(?P<special>[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN)))\Z"
)


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def _represent_text(dumper: yaml.CSafeDumper, text: str) -> yaml.ScalarNode:
    # Double quotes keep line breaks on one line, and keep text that YAML 1.2 would read as a number.
    quoted = NUMBER.match(text) or re.search("[\n\r\x85\u2028\u2029]", text)
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style='"' if quoted else None)


_Dumper.add_representer(str, _represent_text)


def case_file_text(specs: Iterable[Spec]) -> str:
    """A whole case file, less the settings that have no effect. Dollar signs in the values stay dollar signs."""
    return "cases:\n" + "\n".join(map(_case_text, specs))


def _case_text(spec: Spec) -> str:
    spec, lines = without_idle_settings(spec), []
    for key in sorted(spec, key=lambda key: _KEY_ORDER.index(key) if key in _KEY_ORDER else len(_KEY_ORDER)):
        value = _escaped(spec[key])
        if key not in _ONE_ENTRY_A_LINE or not value:
            lines.append(f"{key}: {flow(value)}")
        elif isinstance(value, dict):
            lines += [f"{key}:", *(f"  {flow(name)}: {flow(entry)}" for name, entry in value.items())]
        else:
            lines += [f"{key}:", *(f"  - {flow(entry)}" for entry in value)]
    return "  - " + "\n    ".join(lines) + "\n"


def flow(value: object) -> str:
    """As YAML on one line."""
    # Inside a list, a scalar is written with no document markers around it.
    text = yaml.dump([value], Dumper=_Dumper, default_flow_style=True, sort_keys=False, width=-1, allow_unicode=True)
    return text.strip()[1:-1]


def _escaped(value: object) -> Any:
    if isinstance(value, str):
        return value.replace("$", "$$")
    if isinstance(value, dict):
        return {key: _escaped(entry) for key, entry in value.items()}
    return [_escaped(entry) for entry in value] if isinstance(value, list | tuple) else value
