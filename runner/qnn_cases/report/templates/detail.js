// One result in full. `result` is its record in results.json, where an empty field is left out.

function detail(row, result) {
  const notes = (result.notes ?? []).map((note) => `note: ${note}`);
  const explanation = [result.message, ...(result.details ?? []), ...notes].filter(Boolean).join("\n");
  return html(
    "article",
    {},
    html("h2", {}, badge(row.status, result.outcome), " ", row.title),
    html("p", { class: "quiet" }, facts(result).join(" \u00b7 ")),
    result.description && html("p", {}, result.description),
    result.link && html("p", {}, link(result.link)),
    explanation && html("pre", {}, explanation),
    section("SQNR through the model", result.trace && tracePlot(result.trace, result.culprits ?? [])),
    section("Culprits", result.culprits && html("ol", {}, result.culprits.map((culprit) => causeItem(culprit, costOf(culprit))))),
    section("Fallbacks", result.fallbacks && html("ul", {}, result.fallbacks.map((fallback) => causeItem(fallback, "")))),
    (result.plots ?? []).map(plots),
    section("Outputs", result.outputs && outputsTable(result.outputs)),
    section("Case", result.case_yaml && html("pre", {}, result.case_yaml)),
    section("Rerun", result.rerun && html("pre", { class: "command" }, result.rerun)),
    section("Artifacts", result.artifacts && html("pre", { class: "command" }, result.artifacts)),
    result.log && html("details", {}, html("summary", {}, "Log"), html("pre", {}, result.log)),
  );
}

function facts(result) {
  const listed = (label, names) => names && `${label} ${names.join(", ")}`;
  return [
    result.target,
    result.line ? `${result.file}:${result.line}` : result.file,
    [result.type, result.weights && `${result.weights} weights`].filter(Boolean).join(" with "),
    listed("on QNN:", result.on_backend),
    listed("on the CPU:", result.on_cpu),
    listed("tags:", result.tags),
    result.seconds && `${brief(result.seconds)} s`,
  ].filter(Boolean);
}

function link(address) {
  return /^https?:\/\//i.test(address) ? html("a", { href: address, rel: "noreferrer" }, address) : address;
}

function section(heading, content) {
  return content && [html("h3", {}, heading), content];
}

function costOf(culprit) {
  return culprit.cost === null ? "" : `${culprit.cost} dB: `;
}

function causeItem({ cause, nodes }, prefix) {
  return html("li", {}, html("details", {}, html("summary", { class: "cause" }, prefix + cause), html("pre", {}, nodes.join("\n"))));
}

function outputsTable(outputs) {
  const line = (tag, cells) => html("tr", {}, cells.map((cell) => html(tag, {}, cell)));
  const cells = (output) => [
    output.name,
    `${whole(output.wrong)} of ${whole(output.elements)}`,
    output.sqnr === null ? "n/a" : `${output.sqnr} dB`,
    output.passing_range === null ? "n/a" : brief(output.passing_range),
  ];
  const heading = line("th", ["output", "wrong", "SQNR", "worst error / range"]);
  return html("table", {}, heading, outputs.map((output) => line("td", cells(output))));
}
