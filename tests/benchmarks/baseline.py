"""What qnn-cases is measured against: plain scripts over graphs that were built beforehand.

    python baseline.py cold|warm GRAPHS.pickle PART PARTS

`cold` is a conventional harness: three inferences a case, default session options, a backend opened for each.
`warm` is the floor: the backend's inference alone, with the backend kept loaded.
"""

import os
import pickle
import sys
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime as ort
import onnxruntime_qnn as qnn


def on_htp(model, options):
    devices = [device for device in ort.get_ep_devices() if device.ep_name == qnn.get_ep_name()]
    provider = {"backend_path": qnn.get_qnn_htp_path(), "soc_model": "43", "offload_graph_io_quantization": "0"}
    options.add_provider_for_devices(devices, provider)
    return ort.InferenceSession(model, options)


def cold(cases):
    for float_model, float_feeds, model, feeds in cases:
        ort.InferenceSession(float_model, providers=["CPUExecutionProvider"]).run(None, float_feeds)
        ort.InferenceSession(model, providers=["CPUExecutionProvider"]).run(None, feeds)
        on_htp(model, ort.SessionOptions()).run(None, feeds)


def warm(cases):
    kept_open = None
    for _, _, model, feeds in cases:
        options = ort.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        session = on_htp(model, options)
        session.run(None, feeds)
        kept_open = kept_open or session


if __name__ == "__main__":
    mode, graphs, part, parts = sys.argv[1:]
    ort.register_execution_provider_library(qnn.get_ep_name(), qnn.get_library_path())
    {"cold": cold, "warm": warm}[mode](pickle.loads(Path(graphs).read_bytes())[int(part) :: int(parts)])
