"""What is known about provider options and session config entries."""

from qnn_cases.case.types import Case

# These shape only the graph of their own session. Any other option may outlast it, as those that share contexts,
# buffers or a backend do, and as op packages, profiling and power settings do.
_OPTIONS_OF_ONE_SESSION = frozenset(
    """
    dump_json_qnn_graph enable_block_quant_weight_optimization enable_htp_fp16_clamp_overflow enable_htp_fp16_precision
    enable_htp_monolithic_lstm htp_bf16_enable htp_graph_finalization_optimization_mode json_qnn_graph_dir
    offload_graph_io_quantization op_affinity skip_backend_op_validation vtcm_mb
    """.split()  # noqa: SIM905
)
_ENTRIES_OF_ONE_SESSION = frozenset(
    """
    graph_optimization ep.context_node_name_prefix optimization.disable_specified_optimizers
    optimization.enable_cast_chain_elimination optimization.enable_gelu_approximation
    session.disable_aot_function_inlining session.disable_cpu_ep_fallback session.disable_double_qdq_remover
    session.disable_prepacking session.disable_qdq_constant_folding session.disable_quant_qdq
    session.enable_quant_qdq_cleanup session.qdq_matmulnbits_accuracy_level session.qdqisint8allowed
    session.strict_shape_type_inference session.x64quantprecision
    """.split()  # noqa: SIM905
)
KNOWN_ENTRIES = _ENTRIES_OF_ONE_SESSION | frozenset(
    """
    ep.context_embed_mode ep.context_enable ep.context_file_path ep.context_model_external_initializers_file_name
    ep.share_ep_contexts ep.stop_share_ep_contexts session.disable_model_compile session.inter_op.allow_spinning
    session.intra_op.allow_spinning session.qdq_matmulnbits_block_size session.set_denormal_as_zero
    session.use_env_allocators
    """.split()  # noqa: SIM905
)
"""The session config entries that bear on QNN. There are many more, so another is refused only as a misspelling."""


def is_about_lifetimes(case: Case) -> bool:
    """Whether no other session may be open, since one would keep the backend loaded when the case's own have closed."""
    return bool(case.models or case.steps)


def can_leave_state(case: Case) -> bool:
    """Whether the case's sessions could change what a later session in the same process does."""
    if is_about_lifetimes(case) or (case.context_cache and case.context_cache.damage) or case.io_binding == "shared":
        return True
    has_run_settings = any(run.run_options or run.dynamic_options for run in case.runs)
    if has_run_settings or case.run_options or case.extra_run_options or case.dynamic_options:
        return True
    return not (
        case.provider_options.keys() <= _OPTIONS_OF_ONE_SESSION and case.session.keys() <= _ENTRIES_OF_ONE_SESSION
    )
