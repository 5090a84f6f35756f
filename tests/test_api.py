import subprocess
import sys

import onnxruntime
import pytest

import qnn_cases
from qnn_cases import ExitCode, InputError, Outcome

CASES = """
cases:
  - {name: tanh, op: Tanh, quant: $type, matrix: {type: [uint8, uint16]}, tags: [quick], inputs: {x: {shape: [2, 8]}}}
  - {name: typo, op: Neg, inputs: {x: {values: [1, 2]}}, expect: {values: {output: [-1, 2]}}}
"""


@pytest.fixture
def file(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    return project.folder / project.write(CASES)


def test_a_run_is_silent_and_writes_nothing_unless_it_is_given_a_folder(file, capfd):
    run = qnn_cases.run(file, backend="ort")
    assert [result.outcome for result in run.results] == [Outcome.PASSED, Outcome.PASSED, Outcome.ACCURACY]
    assert run.exit_code is ExitCode.FAILED
    assert capfd.readouterr() == ("", "")
    assert list(file.parent.iterdir()) == [file]


def test_with_a_folder_a_run_writes_what_the_command_does(file):
    run = qnn_cases.run([file], backend=["ort"], out="out")
    assert {"junit.xml", "results.json", "artifacts"} <= {entry.name for entry in (file.parent / "out").iterdir()}
    again = qnn_cases.run(out="out", last_failed=True)
    assert [result.name for result in again.results] == [run.results[-1].name]


def test_progress_hears_of_every_result(file):
    class Names(qnn_cases.Progress):
        def advance(self, result):
            names.append(result.name)

    names = []
    qnn_cases.run(file, backend="ort", tags="quick", progress=Names())
    assert sorted(names) == ["tanh[uint16]", "tanh[uint8]"]


def test_loading_and_checking_select_alike(file):
    loaded, checked = (select(file, keywords="tanh and not 16") for select in (qnn_cases.load, qnn_cases.check))
    assert [variant.name for variant in loaded] == [variant.name for variant in checked] == ["tanh[uint8]"]


def test_a_compiled_case_has_graphs_that_run_on_its_inputs(file):
    quantized, _, plain = qnn_cases.compile(file)
    assert [node.op_type for node in quantized.float_model.graph.node] == ["Tanh"]
    assert [node.op_type for node in quantized.model.graph.node].count("QuantizeLinear") == 2
    assert plain.float_model is None
    session = onnxruntime.InferenceSession(plain.model.SerializeToString())
    assert session.run(None, plain.inputs)[0].tolist() == [-1, -2]


@pytest.mark.parametrize("function", [qnn_cases.run, qnn_cases.check, qnn_cases.compile])
def test_a_mistake_in_a_file_comes_with_its_place(project, function):
    file = project.folder / project.write("cases:\n  - {name: a, op: Tanhh, inputs: {x: {shape: [2]}}}")
    with pytest.raises(InputError, match="Did you mean 'Tanh'") as raised:
        function(file)
    assert [problem.line for problem in raised.value.problems] == [2]


@pytest.mark.parametrize(
    "arguments",
    [
        *({"backend": "npu"}, {"backend": []}, {"backend_path": "nowhere"}, {"tags": ["slow"]}, {"keywords": "("}),
        *({"shard": "3/2"}, {"jobs": 0}, {"timeout": float("nan")}, {"last_failed": True}, {"dump": "all"}),
        *({"dump": "some", "out": "out"}, {"dumps": {"graph": True}, "out": "out"}, {"out": "cases.yaml"}),
    ],
    ids=str,
)
def test_every_bad_argument_raises_the_one_type(file, arguments):
    with pytest.raises(InputError):
        qnn_cases.run(file, **arguments)


def test_the_calling_process_loads_no_runtime(file):
    script = f"import sys, qnn_cases; qnn_cases.run({str(file)!r}, backend='ort'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert {"qnn_cases.api", "numpy", "onnx", "onnxruntime", "click"} & set(modules) == {"qnn_cases.api"}
