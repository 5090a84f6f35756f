"""Measure how much of the provider's lowering code a command executes. Linux x86-64; needs gcc and binutils.

The wheel's provider library keeps its symbols, so one-shot breakpoints in memory give its coverage with no rebuild.
The unit is an emit site: a call that adds a node, a tensor or a parameter to the QNN graph. See docs/coverage.md.
"""

import argparse
import array
import importlib.util
import os
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
FUNCTION = re.compile(r"(?P<address>[0-9a-f]{16}) <(?P<name>.*)>:")
EMIT = re.compile(
    r" *(?P<address>[0-9a-f]+):\s+call +[0-9a-f]+ <.*QnnModelWrapper::"
    r"(?P<callee>CreateQnnNode|AddTensorWrapper|AddParamWrapper|Add\w+Node|Add\w*Transpose)\b"
)
NAMESPACES = re.compile(r"(\(anonymous namespace\)|onnxruntime|qnn)::")


class Site(NamedTuple):
    address: int
    unit: str  # The source file of a local function, or the class of a method.
    function: str
    callee: str


def provider_library() -> Path:
    package = importlib.util.find_spec("onnxruntime_qnn")
    return Path(package.origin).with_name("libonnxruntime_providers_qnn.so")


def output_lines(*command: str | Path) -> list[str]:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()


def local_function_sources(library: Path) -> dict[int, str]:
    """The symbol table lists each source file's name and then its local functions."""
    sources = {}
    source = ""
    for line in output_lines("nm", "--debug-syms", "--no-sort", library):
        match line.split(maxsplit=2):
            case [_, "a"]:
                source = ""
            case [_, "a", name]:
                source = name
            case [address, "t", _] if source:
                sources[int(address, 16)] = source
    return sources


def emit_sites(library: Path) -> list[Site]:
    """Every emit site in order of address, without those in the cold parts of functions, which handle exceptions."""
    sources = local_function_sources(library)
    sites = []
    for line in output_lines("objdump", "--disassemble", "--demangle", "--no-show-raw-insn", "-j", ".text", library):
        if start := FUNCTION.fullmatch(line):
            cold = ".cold" in start["name"]
            function = re.split(r"[(\[]", NAMESPACES.sub("", start["name"]))[0]
            unit = sources.get(int(start["address"], 16), function.split("::")[0])
        elif (call := EMIT.match(line)) and not cold:
            sites.append(Site(int(call["address"], 16), unit, function, call["callee"]))
    return sites


def prepare_hits(hits: Path, sites: list[Site]) -> None:
    """A hits file holds each site's address in four bytes, and then one byte a site, which is 1 once it has run."""
    addresses = array.array("I", (site.address for site in sites)).tobytes()
    if not hits.exists():
        hits.write_bytes(addresses + bytes(len(sites)))
    elif hits.read_bytes()[: -len(sites)] != addresses:
        sys.exit(f"{hits} is not a hits file for this build of the provider.")


def run_with_breakpoints(command: list[str], library: Path, hits: Path, scratch: Path) -> int:
    trap = scratch / "trap.so"
    subprocess.run(["gcc", "-O2", "-shared", "-fPIC", HERE / "hook" / "trap.c", "-o", trap], check=True)
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(filter(None, [str(HERE / "hook"), os.environ.get("PYTHONPATH")])),
        "PROVIDER_COVERAGE_LIBRARY": str(library),
        "PROVIDER_COVERAGE_HITS": str(hits.resolve()),
        "PROVIDER_COVERAGE_TRAP": str(trap),
    }
    return subprocess.run(command, env=environment, stdout=sys.stderr).returncode


def report(sites: list[Site], executed: set[Site], list_missed: bool) -> None:
    units = defaultdict(set)
    for site in sites:
        units[site.unit].add(site)
    for unit, members in sorted(units.items(), key=lambda entry: -len(entry[1] - executed)):
        print(f"{len(members & executed):4} of {len(members):4}  {unit}")
        if list_missed:
            for site in sorted(members - executed):
                print(f"{site.address:#22x}  {site.function} calls {site.callee}")
    print(f"{len(executed)} of {len(sites)} emit sites executed: {len(executed) / len(sites):.1%}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hits", type=Path, metavar="FILE", help="keep the hits in this file, so that runs add up")
    parser.add_argument("--missed", action="store_true", help="list each site that was not executed")
    parser.add_argument("command", nargs="*", help="the command to run, after --; with none, only report")
    arguments = parser.parse_args()

    library = provider_library()
    sites = emit_sites(library)
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        hits = arguments.hits or scratch / "hits"
        prepare_hits(hits, sites)
        status = run_with_breakpoints(arguments.command, library, hits, scratch) if arguments.command else 0
        marks = hits.read_bytes()[-len(sites) :]
    report(sites, {site for site, mark in zip(sites, marks, strict=True) if mark}, arguments.missed)
    return status


if __name__ == "__main__":
    sys.exit(main())
