"""Times one case as a worker runs it, and how much of that is spent inside ONNX Runtime.

python runtime_share.py CASES.yaml OUT.json
"""

import json
import sys
import time
from pathlib import Path

from qnn_cases.backend import sessions
from qnn_cases.backend.probe import probe
from qnn_cases.evaluate.records import Job
from qnn_cases.evaluate.trial import evaluate
from qnn_cases.loader.files import load_file
from qnn_cases.targets import Target

inside = []


def timed(method):
    def call(*arguments, **keywords):
        started = time.perf_counter()
        try:
            return method(*arguments, **keywords)
        finally:
            inside.append(time.perf_counter() - started)

    return call


if __name__ == "__main__":
    target = probe(Target("htp"))
    (variant,) = load_file(Path(sys.argv[1])).valid()
    sessions.Session.__init__ = timed(sessions.Session.__init__)
    sessions.Session.run = timed(sessions.Session.run)
    started = time.perf_counter()
    finding = evaluate(Job(variant.resolve(target), variant.folder, target))
    total = time.perf_counter() - started
    assert finding.outcome == "passed", finding
    Path(sys.argv[2]).write_text(json.dumps([total, sum(inside)]), encoding="utf-8")
