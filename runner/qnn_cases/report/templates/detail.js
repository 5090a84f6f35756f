// One result in full. `result` is its record in results.json, where an empty field is left out.

// In a comparison, `change` says what happened to it, and `before` is its record in the old run.
function detail(row, { result, change, before }) {
  return html(
    "article",
    {},
    html("h2", {}, badge(row.status, result.outcome), " ", row.title),
    html("p", { class: "quiet" }, facts(row, result).join(" \u00b7 ")),
    change?.map((line) => line && html("p", { class: `callout ${row.status}` }, line)),
    result.description && html("p", {}, result.description),
    result.link && html("p", {}, link(result.link)),
    findings(result),
    copyable("Rerun", result.rerun, "wrapped"),
    copyable("Case", result.case_yaml, ""),
    copyable("Artifacts", result.artifacts, "wrapped"),
    result.log && html("details", {}, html("summary", {}, "Log"), html("pre", { class: "wrapped" }, result.log)),
    before && html("details", { open: "" }, html("summary", {}, `In the old run: ${before.outcome} on ${before.target}`), findings(before)),
  );
}

function findings(result) {
  const notes = (result.notes ?? []).map((note) => `note: ${note}`);
  const lines = [result.message, ...(result.details ?? []), ...notes].filter(Boolean);
  const labelled = (label, text) => text && html("p", {}, html("strong", {}, `${label}: `), text);
  return html(
    "div",
    {},
    labelled("Cause", result.cause),
    labelled("Known defect", result.defect),
    labelled("Workaround", result.workaround),
    lines.length > 0 && explanation(lines),
    section("SQNR through the model", result.trace && tracePlot(result.trace, result.culprits ?? [])),
    section("Culprits", result.culprits && html("ol", {}, result.culprits.map((culprit) => causeItem(culprit, costOf(culprit))))),
    section("Fallbacks", result.fallbacks && html("ul", {}, result.fallbacks.map((fallback) => causeItem(fallback, "")))),
    (result.plots ?? []).map(plots),
    section("Outputs", result.outputs && outputsTable(result.outputs)),
  );
}

// Sentences wrap. Lines that spaces align into columns scroll instead.
function explanation(lines) {
  const blocks = [];
  for (const line of lines) {
    const kind = /\S {2,}\S/.test(line) ? "columns" : "wrapped";
    if (blocks.at(-1)?.kind !== kind) blocks.push({ kind, lines: [] });
    blocks.at(-1).lines.push(line);
  }
  return html("div", { class: "explanation" }, blocks.map((block) => html("pre", { class: block.kind }, block.lines.join("\n"))));
}

function facts(row, result) {
  const listed = (label, names) => names?.length && `${label} ${names.join(", ")}`;
  const unseen = row.op.filter((op, at) => row.opStatuses[at] === "skipped" && result.outputs);
  return [
    result.target,
    `${result.built_in ? `builtin:${result.built_in}` : result.file}${result.line ? `:${result.line}` : ""}`,
    [result.type, result.weights && `${result.weights} weights`].filter(Boolean).join(" with "),
    listed("on QNN:", result.on_backend),
    listed("on the CPU:", result.on_cpu),
    listed("optimized away or rewritten:", unseen),
    listed("tags:", result.tags),
    result.seconds && `${brief(result.seconds)} s`,
  ].filter(Boolean);
}

function copyable(heading, text, kind) {
  // navigator.clipboard is missing where a CI server shows the page over plain HTTP.
  const onclick = ({ target }) => {
    document.oncopy = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    target.textContent = document.execCommand("copy") ? "Copied" : "Not copied";
    document.oncopy = null;
    setTimeout(() => (target.textContent = "Copy"), 2000);
  };
  const button = html("button", { onclick, "aria-label": `Copy ${heading}` }, "Copy");
  return text && section([heading, button], html("pre", { class: kind }, text));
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
