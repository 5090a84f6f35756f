"""Mutation testing of the code that decides a verdict: `python tests/judge/mutate.py`.

It needs the `test` and `mutation` extras, runs mutmut on a copy in .mutation, and prints the mutants that are left.
Arguments go to `mutmut run`, such as `--max-children 2` or the pattern `'*placement*'`.
"""

import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WORK = ROOT / ".mutation"
_PROPERTY = re.compile(r"^    @((?:cached_)?property)\n    def (\w+)\(", re.MULTILINE)


def copy_checkout():
    """mutmut finds modules only under src, and skips decorated functions, so each property gets a plain method."""
    shutil.rmtree(WORK, ignore_errors=True)
    for source, copy in (("runner", "src"), ("tests/judge", "tests/judge")):
        shutil.copytree(ROOT / source, WORK / copy, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "tests/__init__.py", "tests/conftest.py"):
        shutil.copy(ROOT / name, WORK / name)
    # Python ignores an entry of its path that is missing at the start, and would import an installed copy instead.
    (WORK / "mutants" / "src").mkdir(parents=True)
    for file in (*WORK.glob("src/qnn_cases/judge/*.py"), WORK / "src/qnn_cases/outcome.py"):
        text = _PROPERTY.sub(r"    \2 = \1(lambda self: self.get_\2())\n    def get_\2(", file.read_text("utf-8"))
        file.write_text(text, "utf-8")


def mutmut(*arguments, **settings):
    # The mutated package must come before an installed one.
    environment = os.environ | {"PYTHONPATH": str(WORK / "mutants" / "src"), "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-m", "mutmut", *arguments]
    return subprocess.run(command, cwd=WORK, env=environment, check=True, encoding="utf-8", **settings).stdout


def main():
    copy_checkout()
    mutmut("run", *sys.argv[1:])
    results = dict(re.findall(r"(\S+): (.+)", mutmut("results", "--all", "true", capture_output=True)))
    for name, status in results.items():
        if status not in ("killed", "not checked"):
            print(f"{status}: {name}")
    print(", ".join(f"{count} {status}" for status, count in Counter(results.values()).items()))
    print(f"To see one, run `mutmut show NAME` in {WORK.name}.")


if __name__ == "__main__":
    main()
