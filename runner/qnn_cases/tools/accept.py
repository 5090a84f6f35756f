"""Updates the record of known results from runs."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from qnn_cases.case.variant import Variant
from qnn_cases.errors import InputError, NothingToRunError, suggest
from qnn_cases.known import writing
from qnn_cases.known.folder import Entries, RecordFolder
from qnn_cases.known.judging import change_from
from qnn_cases.known.model import Coverage, Defect, DefectClass, Entry, VariantKey, release_order, setup_of
from qnn_cases.known.record import Place, Record, file_key
from qnn_cases.loader.digest import Digests
from qnn_cases.loader.discovery import load_paths
from qnn_cases.loader.search import DEFECTS_FILE, RECORD_FOLDER, SETUPS_FILE
from qnn_cases.loader.selection import select
from qnn_cases.outcome import NOT_RUN, Change, Outcome
from qnn_cases.report.wording import title
from qnn_cases.resources import SUITE_FOLDER, SUITE_IS_INSTALLED
from qnn_cases.results import Result, Run, read_run
from qnn_cases.targets import Target
from qnn_cases.text import and_more

_SHOWN = 20


@dataclass(frozen=True)
class Consent:
    """What the user has said of results that are not verified improvements."""

    keywords: str = ""
    defect: str = ""
    reason: str = ""
    unsupported: bool = False
    varies: bool = False


@dataclass
class Accepted:
    folders: list[Path] = field(default_factory=list)
    improved: list[Result] = field(default_factory=list)
    recorded: list[Result] = field(default_factory=list)
    unchanged: int = 0
    dropped: int = 0
    """Entries of variants that no longer exist."""
    new_defects: list[Defect] = field(default_factory=list)
    unused_defects: list[str] = field(default_factory=list)
    left: list[tuple[Result, str]] = field(default_factory=list)
    """Each with the reason that it was not taken."""


class _Sighting(NamedTuple):
    """One variant on one setup, in every run that had it."""

    variant: Variant
    setup: Target
    results: list[Result]

    @property
    def entries(self) -> list[Entry | None]:
        return [Entry.seen_in(result) for result in self.results]

    @property
    def telling(self) -> Result:
        """One that failed, if any did."""
        return next((result for result in self.results if result.departures), self.results[0])


def accept(paths: Sequence[Path], own: Path | None, consent: Consent) -> Accepted:
    """Nothing is written unless all of the input is sound."""
    sightings = _sightings([(path, read_run(path)) for path in paths])
    chosen = {id(variant) for variant in select([sighting.variant for sighting in sightings], consent.keywords)}
    if not chosen:
        raise NothingToRunError("No result was selected.")
    editor = _Editor(Record(own, may_be_new=True), consent, [sighting.variant for sighting in sightings])
    editor.take([sighting for sighting in sightings if id(sighting.variant) in chosen])
    return editor.write()


def _sightings(runs: list[tuple[Path, Run]]) -> list[_Sighting]:
    found: dict[tuple[Path, str, Target], _Sighting] = {}
    variants_of, digests = cache(_variants_by_name), Digests()
    for path, run in runs:
        targets = {target.name: target for target in run.targets}
        for result in run.results:
            if result.outcome in NOT_RUN:
                continue
            target = targets.get(result.target)
            if target is None or not target.platform:
                raise InputError(f"{path} does not say what it ran on, as version 0.1.0 did not. Run the cases again.")
            variant = variants_of(_case_file(result, path)).get(result.name)
            setup = setup_of(target)
            if variant is None or digests.of_resolved(variant, replace(setup, ort=target.ort)) != result.digest:
                raise InputError(f"{title(result)} has been edited or removed since {path} was made. Run it again.")
            found.setdefault((variant.path, variant.name, setup), _Sighting(variant, setup, [])).results.append(result)
    return list(found.values())


def _case_file(result: Result, source: Path) -> Path:
    file = SUITE_FOLDER / result.built_in if result.built_in and not Path(result.file).exists() else Path(result.file)
    if not file.exists():
        raise InputError(f"{source} names {result.file}, which is not here. Accept it in the folder where it was run.")
    return Path(os.path.realpath(file))


def _variants_by_name(path: Path) -> dict[str, Variant]:
    return {variant.name: variant for variant in load_paths([str(path)]).valid() if variant.path == path}


class _Editor:
    def __init__(self, record: Record, consent: Consent, variants: list[Variant]) -> None:
        self._record, self._consent = record, consent
        self._accepted = Accepted()
        self._paths = {variant.path for variant in variants}
        homeless = [path.parent for path in self._paths if not record.places(path)]
        self._new_root = Path(os.path.commonpath(homeless)) if homeless else Path()
        self._updates: dict[RecordFolder, dict[tuple[VariantKey, Target], Entry | None]] = {}
        self._taken: dict[tuple[Path, str], dict[Target, Entry | None]] = {}
        self._defects: dict[RecordFolder, list[Defect]] = {}

    def take(self, sightings: list[_Sighting]) -> None:
        self._record.read_for(sighting.variant for sighting in sightings)
        # What an older release did decides whether a newer one's refusal is a regression.
        for sighting in sorted(sightings, key=lambda sighting: release_order(sighting.setup.provider)):
            self._take(sighting)

    def write(self) -> Accepted:
        for folder, updates in self._updates.items():
            if SUITE_IS_INSTALLED and folder.path.is_relative_to(SUITE_FOLDER):
                raise InputError(
                    "the built-in suite's record is inside the installed package. Keep your own on top of it: give "
                    "--known DIR here, and to `qnn-cases run`."
                )
            for path in (folder.path / SETUPS_FILE, *(folder.results_path(file) for (file, _), _ in updates)):
                writing.check_replaceable(path)
        for folder in self._updates:
            self._write(folder)
        return self._accepted

    def _place(self, path: Path) -> Place:
        places = self._record.places(path)
        if places:
            return places[0]
        return Place(self._record.folder_at(self._new_root / RECORD_FOLDER), file_key(path, self._new_root))

    def _take(self, sighting: _Sighting) -> None:
        variant, accepted = sighting.variant, self._accepted
        folder, file = self._place(variant.path)
        updates = self._updates.setdefault(folder, {})
        known = self._record.lookup(variant.path, variant.name, sighting.setup)
        before = known.entry if known else None
        if any(result.is_not_backends for result in sighting.results):
            accepted.left.append((sighting.telling, "this is not the backend's doing, so the case needs mending"))
            return
        is_as_before = all(before.describes(seen) if before else seen is None for seen in sighting.entries)
        if is_as_before and not (before and self._consent.varies and not before.varies):
            accepted.unchanged += 1
            self._taken.setdefault((variant.path, variant.name), {})[sighting.setup] = before
            if not (known and known.is_exact):
                updates[(file, variant.name), sighting.setup] = before
            return
        entry = _joined(sighting.entries, self._consent.varies)
        change = change_from(before, sighting.telling)
        if entry is None and change is Change.OTHER:
            accepted.recorded.append(sighting.telling)
        elif not (entry and entry.varies) and change is Change.IMPROVED:
            accepted.improved.append(sighting.telling)
            # Fewer fallbacks are what is left of a defect. A clean refusal in place of a worse failure is its fix.
            if entry and before and entry.behaviour.harm is before.behaviour.harm and not sighting.telling.takes_more:
                entry = entry._replace(defect=before.defect)
        else:
            entry = entry or Entry((Outcome.PASSED,), tuple(sighting.telling.on_cpu))
            objection = self._objection(sighting, entry)
            if objection:
                accepted.left.append((sighting.telling, objection))
                return
            accepted.recorded.append(sighting.telling)
            entry = entry._replace(defect=self._defect_id(folder, entry))
        updates[(file, variant.name), sighting.setup] = entry
        self._taken.setdefault((variant.path, variant.name), {})[sighting.setup] = entry

    def _objection(self, sighting: _Sighting, entry: Entry) -> str:
        consent = self._consent
        if consent.defect or consent.reason:
            return ""
        if not consent.unsupported:
            return "it is no verified improvement, so it needs --defect, --reason or --unsupported"
        telling = sighting.telling
        is_refused_as_stated = entry.outcomes == (Outcome.PASSED,) and not telling.xfail_reason
        if (entry.outcomes != (Outcome.ASSIGNMENT,) and not is_refused_as_stated) or telling.takes_more:
            return "it is not a plain refusal, so it needs --defect or --reason"
        if release := self._older_release_that_took(sighting, entry):
            return f"{release} took it, so this refusal is a regression and needs --defect or --reason"
        return ""

    def _older_release_that_took(self, sighting: _Sighting, entry: Entry) -> str:
        setup = sighting.setup
        is_unexpected = entry.outcomes == (Outcome.ASSIGNMENT,)
        for other, earlier in self._by_setup(sighting.variant).items():
            is_alike = replace(other, provider=setup.provider, sdk=setup.sdk) == setup
            took_it = entry.behaviour.is_worse_than(earlier.behaviour) if earlier else is_unexpected
            if is_alike and took_it and release_order(other.provider) < release_order(setup.provider):
                return other.provider
        return ""

    def _by_setup(self, variant: Variant) -> dict[Target, Entry | None]:
        """What is on record for a variant, with what has been taken so far."""
        known: dict[Target, Entry | None] = {}
        for folder, file in reversed(self._record.places(variant.path)):
            entries = folder.entries(file).get(variant.name, {})
            known |= {setup: entries.get(setup) for setup, has in folder.setups.items() if (file, variant.name) in has}
        return known | self._taken.get((variant.path, variant.name), {})

    def _defect_id(self, folder: RecordFolder, entry: Entry) -> str:
        consent = self._consent
        if consent.defect:
            if folder.defect(consent.defect) is None:
                remedy = f"{suggest(consent.defect, folder.defects)} --reason makes a new one."
                raise InputError(f"--defect {consent.defect}: the record has no such defect. {remedy}")
            return consent.defect
        if not consent.reason:
            return ""
        defect = writing.new_defect(folder, consent.reason, DefectClass.of(entry.behaviour.harm))
        if defect.id not in folder.defects:
            folder.defects[defect.id] = defect
            self._defects.setdefault(folder, []).append(defect)
            self._accepted.new_defects.append(defect)
        return defect.id

    def _write(self, folder: RecordFolder) -> None:
        updates, existing = self._updates[folder], self._existing(folder)
        # They are read before the setups change, since conditions are about the setups that they were written for.
        entries = {file: folder.entries(file) for file in {*folder.files(), *(file for (file, _), _ in updates)}}
        used_before = _defects_in(entries)
        for ((file, name), setup), entry in updates.items():
            by_setup = entries[file].setdefault(name, {})
            by_setup.pop(setup, None)
            by_setup.update({setup: entry} if entry else {})
        for file in {self._place(path).file for path in self._paths} & entries.keys() & existing.keys():
            for name in entries[file].keys() - existing[file]:
                self._accepted.dropped += bool(entries[file].pop(name))
        for setup in {setup for _, setup in updates}:
            covered = {key for key, other in updates if other == setup}
            folder.setups[setup] = _widened(folder.setups.get(setup, Coverage(is_only=True)), covered, existing)
        writing.append_defects(folder, self._defects.get(folder, []))
        writing.write_setups(folder)
        for file, of_file in entries.items():
            writing.write_entries(folder, file, of_file)
        self._accepted.folders.append(folder.path)
        self._accepted.unused_defects += sorted((used_before - _defects_in(entries)) & folder.defects.keys())

    def _existing(self, folder: RecordFolder) -> dict[str, set[str]]:
        """By file, the variants that this record could have: those that were run, and all beside their record."""
        roots = {place.folder.path.parent for path in self._paths for place in self._record.places(path)[1:]}
        if folder.path.name == RECORD_FOLDER:
            roots.add(folder.path.parent)
        existing: dict[str, set[str]] = {}
        for variant in load_paths([str(path) for path in (*roots, *self._paths)], allow_empty=True).variants:
            has_place = self._record.places(variant.path) or variant.path.is_relative_to(self._new_root)
            if has_place and (place := self._place(variant.path)).folder is folder:
                existing.setdefault(place.file, set()).add(variant.name)
        return existing


def _joined(entries: list[Entry | None], varies: bool) -> Entry | None:
    """Runs of one setup that disagree show that the result varies."""
    failing = [entry for entry in entries if entry]
    if not failing:
        return None
    outcomes = tuple(dict.fromkeys(outcome for entry in failing for outcome in entry.outcomes))
    on_cpu = tuple(sorted({op for entry in failing for op in entry.on_cpu}))
    return Entry(outcomes, on_cpu, varies=varies or len(set(entries)) > 1)


def _defects_in(entries: dict[str, Entries]) -> set[str]:
    return {
        entry.defect for of_file in entries.values() for by_setup in of_file.values() for entry in by_setup.values()
    }


def _widened(coverage: Coverage, added: set[VariantKey], existing: dict[str, set[str]]) -> Coverage:
    """Written as the variants that it has, or as those that it lacks, whichever are fewer."""
    has = {
        file: {name for name in names if (file, name) in coverage or (file, name) in added}
        for file, names in existing.items()
    }
    lacks = {file: existing[file] - names for file, names in has.items()}
    elsewhere = {file: names for file, names in coverage.listed.items() if file not in existing}
    is_only = coverage.is_only if elsewhere else sum(map(len, has.values())) < sum(map(len, lacks.values()))
    listed = {
        file: None if names == existing[file] else frozenset(names)
        for file, names in (has if is_only else lacks).items()
        if names
    }
    return Coverage(elsewhere | listed, is_only)


def account(accepted: Accepted) -> Iterator[str]:
    yield from _listing(
        "Improved", [(result, f"was {result.recorded}" if result.recorded else "") for result in accepted.improved]
    )
    yield from _listing(
        "Recorded", [(result, str(Entry.seen_in(result) or "as its case says")) for result in accepted.recorded]
    )
    yield from _listing("Not accepted", [(result, f"{result.actual}: {why}") for result, why in accepted.left])
    for defect in accepted.new_defects:
        yield f"Added the defect {defect.id} ({defect.kind}). Give it a link and a workaround in {DEFECTS_FILE}."
    if accepted.unused_defects:
        yield f"No entry names these defects any more, so they can go: {', '.join(accepted.unused_defects)}."
    counts = [
        f"{len(accepted.improved):,} improved",
        f"{len(accepted.recorded):,} recorded",
        f"{accepted.unchanged:,} as before",
    ]
    if accepted.dropped:
        counts.append(f"{accepted.dropped:,} dropped with their variants")
    yield f"{', '.join(counts)}, {len(accepted.left):,} not accepted. Record: {', '.join(map(str, accepted.folders))}"


def _listing(heading: str, entries: list[tuple[Result, str]]) -> Iterator[str]:
    if entries:
        yield f"{heading} ({len(entries):,})"
    for result, text in entries[:_SHOWN]:
        yield f"  {title(result)}: {text}".removesuffix(": ")
    if len(entries) > _SHOWN:
        yield f"  {and_more(len(entries) - _SHOWN)}"
