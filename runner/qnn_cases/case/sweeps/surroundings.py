"""The same ops with other neighbours, other session settings, or shapes that are written otherwise."""

from qnn_cases.case import edits
from qnn_cases.case.idle_settings import quant_role
from qnn_cases.case.parse import Spec
from qnn_cases.case.sweeps.subject import Derived, Subject, Sweep, with_merged, with_tensor_keys

# With these attributes it changes no value. No release of the provider takes it, and no optimizer removes it.
_CPU_NODE = {"op": "Shrink", "attrs": {"lambd": 0}}


def unoptimized(subject: Subject) -> Derived:
    if "graph_optimization" not in subject.case.session and not subject.case.expect.folded:
        yield "", with_merged(subject.spec, "session", graph_optimization="none")


def offloaded_edges(subject: Subject) -> Derived:
    steps = map(subject.step, [*subject.fed, subject.output])
    if any(step and not step.stored for step in steps) and not subject.case.offloads_edges:
        yield "", with_merged(subject.spec, "options", offload_graph_io_quantization=1)


def _expecting_cpu_node(spec: Spec) -> Spec:
    expect = edits.without(spec.get("expect", {}), "assignment")
    return spec | {"expect": expect | {"on_cpu": [*expect.get("on_cpu", ()), _CPU_NODE["op"]]}}


def cpu_before(subject: Subject) -> Derived:
    for name in subject.fed[:1]:
        passed_on = subject.fresh(f"{name}_from_cpu")
        nodes = [
            node | {"inputs": [passed_on if read == name else read for read in node.get("inputs", [])]}
            for node in subject.spec["nodes"]
        ]
        spec = subject.spec | {"nodes": [_CPU_NODE | {"inputs": [name], "outputs": [passed_on]}, *nodes]}
        if subject.step(name):
            spec = with_tensor_keys(spec, passed_on, quant={"like": name})
        yield "", _expecting_cpu_node(spec)


def cpu_after(subject: Subject) -> Derived:
    name, quant = subject.output, subject.activation(subject.output)
    if not name or (subject.step(name) and not quant):
        return
    final = subject.fresh(f"{name}_from_cpu")
    outputs = [final if output == name else output for output in edits.results(subject.spec)]
    nodes = [*subject.spec["nodes"], _CPU_NODE | {"inputs": [name], "outputs": [final]}]
    spec = subject.spec | {"nodes": nodes, "outputs": outputs}
    if quant and quant.get("stored"):
        spec = with_tensor_keys(spec, name, quant=edits.without(quant, "stored"))
    if subject.case.quantized:
        # A Q and DQ by themselves would run in float16, and add an error that is not the op's.
        spec = with_tensor_keys(spec, final, quant={"like": name, "stored": True} if quant else "none")
    yield "", _expecting_cpu_node(spec)


def _with_result(subject: Subject, spec: Spec, node: Spec) -> Spec:
    results = [*edits.results(subject.spec), *filter(None, node["outputs"])]
    return spec | {"nodes": [*spec["nodes"], node], "outputs": results}


def shared_input(subject: Subject) -> Derived:
    for name in subject.fed[:1]:
        node = {"op": "Add", "inputs": [name, name], "outputs": [subject.fresh("doubled")]}
        yield "", _with_result(subject, subject.spec, node)


def shared_constant(subject: Subject) -> Derived:
    """Another kind of op reads it, which may want it in another layout."""
    for name in subject.operands:
        tensor, is_plain = subject.case.inputs[name], subject.activation(name) or not subject.case.quantized
        if tensor.is_weight and tensor.shape and is_plain and quant_role(name, subject.case) != "none":
            other = subject.fresh("other")
            node = {"op": "Add", "inputs": [other, name], "outputs": [subject.fresh("other_sum")]}
            yield "", _with_result(subject, edits.with_input(subject.spec, other, {"shape": tensor.shape}), node)
            return


def twice(subject: Subject) -> Derived:
    """A second node of the same op reads the same constants."""
    case, spec = subject.case, subject.spec
    if len(case.nodes) > 1 or not subject.fed or not any(tensor.static for tensor in case.inputs.values()):
        return
    node = edits.without(spec["nodes"][0], "name")
    second = {name: subject.fresh(f"{name}_2") for name in (subject.fed[0], *filter(None, node["outputs"]))}
    spec = edits.with_input(spec, second[subject.fed[0]], spec["inputs"][subject.fed[0]])
    described = {second[name]: entry for name, entry in spec.get("tensors", {}).items() if name in second}
    renamed = {key: [second.get(name, name) for name in node[key]] for key in ("inputs", "outputs")}
    yield "", _with_result(subject, with_merged(spec, "tensors", **described) if described else spec, node | renamed)


def exposed(subject: Subject) -> Derived:
    for name in subject.intermediates:
        yield name, subject.spec | {"outputs": [*edits.results(subject.spec), name]}


def empty(subject: Subject) -> Derived:
    shapes = {name: tensor.shape for name, tensor in subject.case.inputs.items() if not tensor.static}
    first = shapes[subject.fed[0]] if subject.fed else None
    if not first or not first[0]:
        return
    spec = subject.spec
    for name, shape in shapes.items():
        if shape and len(shape) == len(first) and shape[0] == first[0]:
            spec = with_tensor_keys(spec, name, shape=[0, *shape[1:]])
    yield "", spec


def _stated_shapes(subject: Subject) -> dict[str, list[int]]:
    """The constant shape of each Reshape, where it has no -1 or 0 yet."""
    names = [node.inputs[1] for node in subject.case.nodes if node.op == "Reshape" and "allowzero" not in node.attrs]
    written = {name: subject.spec["inputs"].get(name) for name in names}
    return {name: shape for name, shape in written.items() if isinstance(shape, list) and shape and min(shape) > 0}


def minus_one(subject: Subject) -> Derived:
    shapes = _stated_shapes(subject)
    for label, place in (("first", 0), ("last", -1)) if shapes else ():
        opened = {name: list(shape) for name, shape in shapes.items()}
        for shape in opened.values():
            shape[place] = -1
        yield label, with_merged(subject.spec, "inputs", **opened)


def zero_in_shape(subject: Subject) -> Derived:
    first = subject.case.inputs[subject.fed[0]].shape if subject.fed else None
    shapes = _stated_shapes(subject)
    # Where every shape starts with the input's batch, each Reshape's own input does.
    if first and shapes and all(shape[0] == first[0] for shape in shapes.values()):
        yield "", with_merged(subject.spec, "inputs", **{name: [0, *shape[1:]] for name, shape in shapes.items()})


SWEEPS: tuple[Sweep, ...] = (
    *(unoptimized, offloaded_edges, cpu_before, cpu_after, shared_input, shared_constant, twice, exposed),
    *(empty, minus_one, zero_in_shape),
)
