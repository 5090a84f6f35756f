"""`qnn-cases backends`."""

from pathlib import Path

import click

from qnn_cases.cli import options
from qnn_cases.outcome import ExitCode
from qnn_cases.text import printable


@click.command("backends")
@options.backend
@options.providers
@options.backend_path
def command(backend: str | None, provider: str | None, backend_path: Path | None) -> None:
    """Show which targets work on this machine, and why the rest do not.

    With --backend, only those are tried, and the exit code is 3 if one is unavailable.
    """
    from qnn_cases.workers.pool import Pool

    with Pool() as pool:
        from qnn_cases.driver.supervisor import all_versions, probe_targets
        from qnn_cases.report.wording import describe_target
        from qnn_cases.results import TargetRecord
        from qnn_cases.targets import BACKENDS, SOC_OF_ARCH, Target, parse_targets, with_providers

        def probed(names: str) -> list[Target]:
            return probe_targets(pool.workers[0], parse_targets(with_providers(names, provider), backend_path))

        targets = probed(backend or ",".join(BACKENDS))
        if not backend and targets[0].simulator:
            targets = probed(",".join([*(f"htp:{arch}" for arch in SOC_OF_ARCH), *BACKENDS[1:]]))
        for name, version in all_versions(pool.workers[0], targets).items():
            click.echo(f"{name:<16} {version}")
    for library, sha256 in {target.provider_library: target.provider_sha256 for target in targets}.items():
        if library:
            click.echo(printable(f"{'provider':<16} {library} (SHA-256 {sha256})"))
    click.echo()
    for target in targets:
        click.echo(describe_target(TargetRecord.of(target)))
    if backend and any(target.unavailable for target in targets):
        raise SystemExit(ExitCode.UNAVAILABLE)
