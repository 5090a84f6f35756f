// The grid: a row for each op, and a column for each type on each target.

const MOST_COLUMNS = 200;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

function tally(rows) {
  const ops = new Map();
  const columns = new Map();
  for (const row of rows) {
    const column = entry(entry(columns, row.type, () => new Map()), row.target, () => ({ type: row.type, target: row.target }));
    row.op.forEach((op, at) => {
      const counts = entry(entry(ops, op, () => new Map()), column, () => ({}));
      const status = row.opStatuses[at] ?? row.status;
      counts[status] = (counts[status] ?? 0) + 1;
    });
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
    return html("tr", {}, html("th", { scope: "row" }, gridButton({ op }, op)), cells);
  };
  const table = html("table", { onkeydown: stepInGrid }, gridHead(columns), html("tbody", {}, ops.map(line)));
  (table.querySelector(".failed") ?? table.querySelector("tbody button")).tabIndex = 0;
  return html(
    "div",
    { id: "grid", tabindex: -1 },
    columns.length < all.columns.length && html("p", { class: "quiet" }, "Not every column fits. Search to narrow the grid."),
    table,
  );
}

function gridHead(columns) {
  const types = columns.filter((column) => column.edge).map(({ type }) => {
    const colspan = columns.filter((column) => column.type === type).length;
    return html("th", { class: "first", colspan }, gridButton({ type }, type));
  });
  const targets = columns.map(({ type, target, edge }) =>
    html("th", { class: edge }, gridButton({ type, target }, target.replace(/^htp:/, ""), { class: "quiet", title: target })),
  );
  return html("thead", {}, [types, targets].map((cells) => html("tr", {}, html("th", { class: "corner" }), cells)));
}

function cell(op, { type, target, edge }, counts) {
  if (!counts) return html("td", { class: edge });
  const present = [...STATUSES.keys()].filter((status) => counts[status]);
  const ran = present.reduce((sum, status) => sum + (status === "skipped" ? 0 : counts[status]), 0);
  const title = `${op}, ${type}, ${target}: ${present.map((status) => `${counts[status]} ${STATUSES.get(status)}`).join("; ")}`;
  const text = ran ? `${counts.passed ?? 0}/${ran}` : "\u2013";
  return html("td", { class: edge }, gridButton({ op, type, target }, text, { class: present[0], title }));
}

function gridButton({ op = "", type = "", target = "" }, text, attributes = { title: text }) {
  return chooser({ op, type, target }, text, attributes);
}

// Goes to the nearest button in an arrow's direction.
function stepInGrid(event) {
  const { target, currentTarget: table } = event;
  if (!(event.key in ARROWS) || event.altKey || event.metaKey) return;
  event.preventDefault();
  const [down, across] = ARROWS[event.key];
  const buttons = [...table.rows].map((row) => [...row.cells].flatMap((cell) => Array(cell.colSpan).fill(cell.firstChild)));
  let row = target.closest("tr").rowIndex;
  let column = buttons[row].indexOf(target);
  while (buttons[row]?.[column] === target || buttons[row]?.[column] === null) [row, column] = [row + down, column + across];
  if (!buttons[row]?.[column]) return;
  // The headings stay in place, and would cover it.
  table.parentNode.style.scrollPadding = `${table.tHead.offsetHeight}px 0 0 ${table.rows[0].cells[0].offsetWidth}px`;
  moveFocus(table, buttons[row][column]);
}
