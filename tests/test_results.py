"""results.json: its schema, and reading it back. Also what the other tests of reports share."""

import json
import pickle
from dataclasses import fields

import jsonschema
import pytest

from qnn_cases import results
from qnn_cases.errors import InputError, InvalidFilesError, Problem
from qnn_cases.outcome import Outcome
from tests.conftest import ROOT

CASES = (ROOT / "tests/data/results_cases.yaml").read_bytes()
# Never regenerate it: it stands for the files that users have kept.
STORED = ROOT / "tests/data/results_format_1.json"
SCHEMA = json.loads((ROOT / "schema/results.schema.json").read_bytes())
HOSTILE_NAME = "</script><img src=x onerror=alert(1)> | `a` *b* [c](d) &amp; {{ 7*7 }} é日本"


def stored():
    return json.loads(STORED.read_bytes())


def find(data, name, target="htp:v73"):
    return next(record for record in data["results"] if (record["name"], record["target"]) == (name, target))


def test_a_stored_file_of_format_1_still_opens():
    run = results.read_run(STORED)
    assert run.counts == {"passed": 8, "accuracy": 2, "assignment": 2, "disabled": 1, "xfail": 1}
    assert (run.exit_code, run.target_names, run.versions["onnxruntime-qnn"]) == (1, ["htp:v68", "htp:v73"], "2.7.0")
    last = run.results[-1]
    assert (last.suite, last.name, last.outputs[0].wrong) == ("cases", HOSTILE_NAME, 2)
    assert last.plots[0].reference == [1, 2, 3, 4, 7, None]
    written = json.loads(results.run_to_json(run))
    (xfail,) = (record for record in written["results"] if record["outcome"] == "xfail")
    assert (xfail.pop("xfail_kinds"), xfail.pop("xfail_reason")) == ([xfail["observed"]], xfail["message"])
    assert xfail["details"][0] == f"{xfail['observed']}: {xfail.pop('observed_message')}"
    for target in written["targets"]:
        added = ("soc_model", "provider", "ort", "platform", "provider_library", "provider_sha256", "library")
        assert not any(target.pop(key) for key in (*added, "advice"))
    assert written == stored()


def test_a_lenient_xfail_of_format_1_gets_its_fields_from_its_note(tmp_path):
    data = stored()
    data["results"][0] |= {"outcome": "passed", "varies": True, "notes": ["it is marked xfail with run or crash: a: b"]}
    (tmp_path / "results.json").write_text(json.dumps(data), encoding="utf-8")
    result = results.read_run(tmp_path).results[0]
    assert (result.xfail_kinds, result.xfail_reason) == (["run", "crash"], "a: b")


def test_the_schema_has_exactly_the_fields_and_outcomes_of_the_code():
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    result = SCHEMA["properties"]["results"]["items"]["properties"]
    described = {
        results.Run: SCHEMA["properties"].keys() - {"format"},
        results.Result: result.keys(),
        results.OutputSummary: result["outputs"]["items"]["properties"].keys(),
        results.Plot: result["plots"]["items"]["properties"].keys(),
    }
    assert described == {kind: {field.name for field in fields(kind)} for kind in described}
    assert result["outcome"]["enum"] == list(Outcome)


def test_keys_of_a_later_version_are_passed_over(tmp_path):
    data = stored() | {"later": 1}
    data["results"][0]["later"] = data["results"][0]["outputs"][0]["later"] = [{}]
    (tmp_path / "results.json").write_text(json.dumps(data))
    assert results.read_run(tmp_path) == results.read_run(STORED)


def places(value):
    """Each container and key in `value`, with only the last member of a list."""
    for key in value if isinstance(value, dict) else range(len(value))[-1:]:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def test_the_reader_refuses_what_jsonschema_refuses(tmp_path):
    data = stored() | {"shard": {"index": 1, "count": 2, "selection": "0"}}
    del data["results"][:-1]
    validator, file, refused = jsonschema.Draft7Validator(SCHEMA), tmp_path / "results.json", 0
    for container, key in list(places(data)):
        original = container[key]
        for value in (None, True, -1, 0.5, "text", [[]], {}):
            container[key] = value
            file.write_text(json.dumps(data))
            if validator.is_valid(data):
                results.read_run(file)
            else:
                refused += 1
                with pytest.raises(InputError, match="is not the results"):
                    results.read_run(file)
        container[key] = original
    assert refused > 300


@pytest.mark.parametrize(
    ("before", "after", "message"),
    [
        ('"ops": ["Relu"]', '"ops": "Relu"', "results[0].ops is 'Relu', which is no array"),
        ('"outcome": "xfail"', '"outcome": "fine"', "results[5].outcome cannot be 'fine'"),
        ('"classname": "cases.htp-v68", ', "", "results[0] has no 'classname'"),
        ('"backend": [1.0', '"backend": [NaN', "results[12].plots[0].backend[0] cannot be nan"),
        ('"backend": [1.0', '"backend": [1e999', "results[12].plots[0].backend[0] cannot be inf"),
        ('"format": 1', '"format": 2', "from a newer qnn-cases"),
        ("\n]}", "", "is not the results.json of a run: Expecting"),
    ],
)
def test_a_damaged_file_is_refused_with_the_place(tmp_path, before, after, message):
    (tmp_path / "results.json").write_text(STORED.read_text().replace(before, after))
    with pytest.raises(InputError) as refusal:
        results.read_run(tmp_path)
    assert message in str(refusal.value)


def test_mistakes_in_files_survive_the_way_from_a_worker():
    error = InvalidFilesError([Problem("known/defects.yaml", 3, 5, "no such defect")])
    assert pickle.loads(pickle.dumps(error)).problems == error.problems
