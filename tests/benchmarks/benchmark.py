"""Prints the figures of docs/speed.md. Every ratio is of two times from this one run.

python tests/benchmarks/benchmark.py [PART ...]
"""

import compileall
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import workloads

import qnn_cases

HERE = Path(__file__).resolve().parent
QNN_CASES = [sys.executable, "-m", "qnn_cases"]


def seconds(*commands):
    """The wall time of commands that run side by side."""
    started = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    for process in [subprocess.Popen(command, **quiet) for command in commands]:
        if process.wait():
            raise SystemExit(f"{process.args} exited with {process.returncode}")
    return time.perf_counter() - started


def medians(rounds, **contenders):
    """Contenders take turns, so that a change in the machine's load meets them all."""
    times = [{name: seconds(*commands) for name, commands in contenders.items()} for _ in range(rounds)]
    return {name: statistics.median(entry[name] for entry in times) for name in contenders}


def baseline(mode, graphs, processes):
    return [[sys.executable, HERE / "baseline.py", mode, graphs, str(i), str(processes)] for i in range(processes)]


def write(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def run(file):
    return [*QNN_CASES, "run", file, "--out", file.parent / "out"]


def row(work, figure, target):
    print(f"| {work} | {figure} | {target} |", flush=True)


def small(folder):
    file = write(folder, "mixed.yaml", workloads.mixed(1000))
    graphs = workloads.prebuild(file)
    ours, floor = medians(3, ours=[run(file)], floor=baseline("warm", graphs, 2)).values()
    serial, two = (seconds(*baseline("cold", graphs, processes)) for processes in (1, 2))
    row("1,000 small cases, against the serial baseline", f"{serial / ours:.1f}x ({ours:.1f} s, {serial:.1f} s)", "8x")
    row("against the baseline in two processes", f"{two / ours:.1f}x ({two:.1f} s)", "4x")
    row("against the warm floor in two processes", f"{ours / floor:.2f}x its time ({floor:.1f} s)", "1.25x")


def one(folder):
    file = write(folder, "one.yaml", workloads.ONE)
    ours, plain = medians(11, ours=[run(file)], plain=baseline("cold", workloads.prebuild(file), 1)).values()
    row("one small case, against the baseline", f"{ours / plain:.2f}x its time ({ours:.2f} s, {plain:.2f} s)", "1.5x")


def commands(folder):
    file = write(folder, "many.yaml", workloads.mixed(3000))
    times = medians(
        5, help=[[*QNN_CASES, "--help"]], **{name: [[*QNN_CASES, name, file]] for name in ("list", "check")}
    )
    row("`--help`", f"{times['help']:.2f} s", "0.15 s")
    row("`list` on 3,000 variants", f"{times['list']:.2f} s", "1 s")
    row("`check` on 3,000 variants", f"{times['check']:.2f} s", "3 s")


def large(folder):
    for name, text in workloads.LARGE.items():
        file = write(folder, "large.yaml", text)
        seconds([sys.executable, HERE / "runtime_share.py", file, folder / "share.json"])
        total, inside = json.loads((folder / "share.json").read_bytes())
        whole = seconds(run(file))
        figure = f"{1 - inside / total:.0%} of the case ({total:.1f} s); {1 - inside / whole:.0%} of the command"
        row(f"{name}: time outside ONNX Runtime", figure, "15%")


def scale(folder):
    times = {}
    for variants in (5000, 50000):
        started = time.perf_counter()
        parent, worker = peak_megabytes(run(write(folder, "scale.yaml", workloads.mixed(variants))))
        times[variants] = time.perf_counter() - started
        row(f"memory at {variants:,} variants", f"parent {parent:.0f} MB, a worker {worker:.0f} MB", "parent 500 MB")
    row("ten times the cases", f"{times[50000] / times[5000]:.1f}x the time ({times[50000]:.0f} s)", "10x")


def peak_megabytes(command):
    process, parent, worker = psutil.Popen(command, stdout=subprocess.DEVNULL), 0, 0
    while process.poll() is None:
        try:
            parent = max(parent, process.memory_info().rss)
            worker = max(worker, *(child.memory_info().rss for child in process.children()), 0)
        except psutil.Error:
            continue
        time.sleep(0.1)
    if process.returncode:
        raise SystemExit(f"{command} exited with {process.returncode}")
    return parent / 2**20, worker / 2**20


def identity(folder):
    """Speed must change nothing: warm workers in a shuffled order, against a fresh process for each case."""
    runs = []
    for name, flags in (("warm", ["--shuffle", "1"]), ("isolated", ["--isolate"])):
        seconds([*QNN_CASES, "run", "--dump", "none", "--out", folder / name, *flags])
        results = json.loads((folder / name / "results.json").read_bytes())["results"]
        runs.append({(result["classname"], result["name"]): result for result in results})
    warm, isolated = runs
    differing = [key for key in warm if evidence(warm[key]) != evidence(isolated[key])]
    passing = sum(warm[key]["outcome"] == isolated[key]["outcome"] == "passed" for key in differing)
    figure = f"{len(differing)} of {len(warm):,} differ, {passing} of them passing cases"
    row("the suite, shuffled and warm against `--isolate`", figure, "only nondeterministic defects")
    for key in differing:
        print("differs:", *key, warm[key]["outcome"], warm[key].get("message", ""), file=sys.stderr)


def evidence(result):
    digests = [output["digest"] for output in result.get("outputs", [])]
    return result["outcome"], result.get("observed"), result.get("on_backend"), result.get("on_cpu"), digests


PARTS = {part.__name__: part for part in (small, one, commands, large, scale, identity)}

if __name__ == "__main__":
    # As pip does on installing a wheel. A checkout under PYTHONDONTWRITEBYTECODE would compile at every start.
    compileall.compile_dir(Path(qnn_cases.__file__).parent, quiet=1)
    print("| work | measured | target |\n|---|---|---|")
    for chosen in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[chosen](Path(scratch))
