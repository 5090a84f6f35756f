"""Times one case as a worker runs it, and how much of that is spent inside ONNX Runtime.

python runtime_share.py CASES.yaml OUT.json
"""

import json
import sys
import time
from pathlib import Path

from qnn_cases.execute.probe import probe
from qnn_cases.execute.sessions import ort
from qnn_cases.load.files import load_file
from qnn_cases.run.finding import Job
from qnn_cases.run.trial import evaluate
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
    ort.InferenceSession.__init__ = timed(ort.InferenceSession.__init__)
    ort.InferenceSession.run = timed(ort.InferenceSession.run)
    started = time.perf_counter()
    finding = evaluate(Job(variant.resolve(target), variant.folder, target))
    total = time.perf_counter() - started
    assert finding.outcome == "passed", finding
    Path(sys.argv[2]).write_text(json.dumps([total, sum(inside)]), encoding="utf-8")
