"""`qnn-cases backends`."""

from pathlib import Path

import click

from qnn_cases.cli import options
from qnn_cases.outcome import ExitCode


@click.command("backends")
@options.backend
@options.backend_path
def command(backend: str | None, backend_path: Path | None) -> None:
    """Show which targets work on this machine, and why the rest do not.

    With --backend, only those are tried, and the exit code is 3 if one is unavailable.
    """
    from qnn_cases.workers.pool import Pool

    with Pool() as pool:
        from qnn_cases.driver.supervisor import all_versions, probe_targets
        from qnn_cases.report.wording import describe_target

        pass
        from qnn_cases.results import TargetRecord
        from qnn_cases.targets import BACKENDS, SOC_OF_ARCH, parse_targets

        worker = pool.workers[0]
        for name, version in all_versions(worker).items():
            click.echo(f"{name:<16} {version}")
        targets = probe_targets(worker, parse_targets(backend or ",".join(BACKENDS), backend_path))
        if not backend and targets[0].simulator:
            every_arch = ",".join([*(f"htp:{arch}" for arch in SOC_OF_ARCH), *BACKENDS[1:]])
            targets = probe_targets(worker, parse_targets(every_arch, backend_path))
    click.echo()
    for target in targets:
        click.echo(describe_target(TargetRecord.of(target)))
    if backend and any(target.unavailable for target in targets):
        raise SystemExit(ExitCode.UNAVAILABLE)
