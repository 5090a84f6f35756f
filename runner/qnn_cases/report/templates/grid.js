// The grid: a row for each op, and a column for each type on each target.

// A cell takes the colour of the first of these that it holds.
const STATUSES = new Map([
  ["failed", "failed"],
  ["xfail", "expected failure"],
  ["passed", "passed"],
  ["declined", "declined by QNN, as expected"],
  ["skipped", "not run"],
]);
const ROWS_AT_A_TIME = 60;
const MOST_COLUMNS = 200;

// In a graph that fell back in part, only the ops that went to the CPU were declined.
function statusOfOp(row, op) {
  return row.status === "declined" && row.onBackend.includes(op) && !row.onCpu.includes(op) ? "passed" : row.status;
}

function tally(rows) {
  const ops = new Map();
  const columns = new Map();
  for (const row of rows) {
    const column = entry(entry(columns, row.type, () => new Map()), row.target, () => ({ type: row.type, target: row.target }));
    for (const op of row.op) {
      const counts = entry(entry(ops, op, () => new Map()), column, () => ({}));
      const status = statusOfOp(row, op);
      counts[status] = (counts[status] ?? 0) + 1;
    }
  }
  const ordered = [...columns.values()].flatMap((targets) => [...targets.values()]);
  return { ops, columns: ordered.sort((a, b) => naturally(a.type, b.type) || naturally(a.target, b.target)) };
}

// `rows` are counted, but only the ops in `shownOps` get a row, so that hiding passes cannot change a cell.
function grid(rows, shownOps) {
  const all = tally(rows);
  const columns = all.columns.slice(0, MOST_COLUMNS);
  const ops = [...shownOps].sort(naturally);
  if (!ops.length) return html("p", { class: "quiet" }, "No op matches.");
  columns.forEach((column, at) => (column.edge = columns[at - 1]?.type === column.type ? "" : "first"));
  const line = (op) => {
    const cells = columns.map((column) => cell(op, column, all.ops.get(op).get(column)));
    return html("tr", {}, html("th", { scope: "row" }, chooser({ op }, op)), cells);
  };
  // Laying out every row at once is what would make a large grid slow, so rows come as it is scrolled.
  const body = html("tbody", {});
  const addRows = () => body.append(...ops.splice(0, ROWS_AT_A_TIME).map(line));
  const onscroll = ({ target }) => target.scrollTop + 2 * target.clientHeight > target.scrollHeight && addRows();
  addRows();
  return html(
    "div",
    { onscroll },
    columns.length < all.columns.length && html("p", { class: "quiet" }, "Not every column fits. Search to narrow the grid."),
    html("table", {}, gridHead(columns), body),
  );
}

function gridHead(columns) {
  const types = columns.filter((column) => column.edge).map(({ type }) => {
    const colspan = columns.filter((column) => column.type === type).length;
    return html("th", { class: "first", colspan }, chooser({ type }, type));
  });
  const targets = columns.map(({ type, target, edge }) =>
    html("th", { class: edge }, chooser({ type, target }, target.replace(/^htp:/, ""), { class: "quiet", title: target })),
  );
  const corner = html("th", { class: "corner", rowspan: 2 });
  return html("thead", {}, html("tr", {}, corner, types), html("tr", {}, targets));
}

function cell(op, { type, target, edge }, counts) {
  if (!counts) return html("td", { class: edge });
  const present = [...STATUSES.keys()].filter((status) => counts[status]);
  const ran = present.reduce((sum, status) => sum + (status === "skipped" ? 0 : counts[status]), 0);
  const title = `${op}, ${type}, ${target}: ${present.map((status) => `${counts[status]} ${STATUSES.get(status)}`).join(", ")}`;
  const text = ran ? `${counts.passed ?? 0}/${ran}` : "\u2013";
  return html("td", { class: edge }, chooser({ op, type, target }, text, { class: present[0], title }));
}

// A button that sets the op, type and target filters. page.js listens for its click.
function chooser({ op = "", type = "", target = "" }, text, attributes = { title: text }) {
  return html("button", { "data-choice": JSON.stringify([op, type, target]), ...attributes }, text);
}
