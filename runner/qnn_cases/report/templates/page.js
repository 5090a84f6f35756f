// Ties the filters, the grid, the list and the detail together. The address holds the view, so a link reopens it.

const PAGE_SIZE = 100;
const GRID_AXES = ["op", "type", "target"];
const NONE = "(none)";

const index = await unpack("index");
const form = byId("filters");
const controls = new Map([...form.elements].filter(({ name }) => name).map((control) => [control.name, control]));
const rank = new Map([...STATUSES.keys()].map((status, at) => [status, at]));
const rows = index.rows.map(readRow).sort((a, b) => rank.get(a.status) - rank.get(b.status));
const view = { found: [], page: 0, chosen: null, gridFor: null };

function readRow([suite, name, target, type, weights, ops, tag, outcome, status, onBackend, onCpu, message], id) {
  const labels = { target: target || NONE, type: type || NONE, op: ops.length ? ops : [NONE], weights, tag };
  return { id, title: `${suite}::${name}`, ...labels, outcome, status, onBackend, onCpu, message };
}

function searchText(row) {
  const parts = [row.title, row.target, row.type, row.weights, row.op, row.tag, row.outcome, row.message];
  return (row.text ??= parts.join(" ").toLowerCase());
}

function narrowed(candidates, names) {
  return names.reduce((kept, name) => {
    const wanted = controls.get(name).value;
    if (!wanted) return kept;
    if (name !== "search") return kept.filter((row) => (Array.isArray(row[name]) ? row[name].includes(wanted) : row[name] === wanted));
    const words = wanted.toLowerCase().split(/\s+/);
    return kept.filter((row) => words.every((word) => searchText(row).includes(word)));
  }, candidates);
}

function fillSelect(select) {
  const values = new Set(rows.flatMap((row) => row[select.name]).filter(Boolean));
  const isStatus = select.name === "status";
  for (const value of isStatus ? values : [...values].sort(naturally)) {
    select.append(html("option", { value }, isStatus ? STATUSES.get(value) : value));
  }
}

function applyFilters(chosenId) {
  const [counting, hiding] = [["weights", "tag", "search"], ["status", "outcome"]];
  const counted = narrowed(rows, counting);
  const shown = narrowed(counted, hiding);
  // A click in the grid leaves it as it is, with its scroll position and focus.
  const gridFor = JSON.stringify([...counting, ...hiding].map((name) => controls.get(name).value));
  if (gridFor !== view.gridFor) byId("grid").replaceChildren(grid(counted, new Set(shown.flatMap((row) => row.op))));
  for (const button of byId("grid").querySelectorAll("[data-choice]")) {
    button.ariaPressed = button.dataset.choice === currentChoice() ? "true" : null;
  }
  for (const control of controls.values()) control.classList.toggle("active", control.value !== "");
  Object.assign(view, { gridFor, found: narrowed(shown, GRID_AXES) });
  goTo(Math.max(0, view.found.findIndex((row) => row.id === chosenId)));
}

function currentChoice() {
  return JSON.stringify(GRID_AXES.map((name) => controls.get(name).value));
}

// Shows the page of the list that holds this position among the results found, and opens the result there.
function goTo(position) {
  view.page = Math.floor(position / PAGE_SIZE);
  const first = view.page * PAGE_SIZE;
  const listed = view.found.slice(first, first + PAGE_SIZE);
  const range = view.found.length > PAGE_SIZE ? `${whole(first + 1)} to ${whole(first + listed.length)} of ` : "";
  byId("found").textContent = `${range}${whole(view.found.length)} result${view.found.length === 1 ? "" : "s"}`;
  byId("previous").disabled = first === 0;
  byId("next").disabled = first + PAGE_SIZE >= view.found.length;
  byId("list").replaceChildren(...listed.map(listItem));
  byId("list").scrollTop = 0;
  choose(view.found[position]);
}

function listItem(row) {
  return html(
    "button",
    { "data-id": row.id, onclick: () => choose(row) },
    html("span", {}, badge(row.status, row.outcome), " ", row.title),
    html("span", { class: "quiet" }, [row.target, row.message].filter(Boolean).join(" \u00b7 ")),
  );
}

async function choose(row) {
  view.chosen = row;
  for (const item of byId("list").children) item.ariaCurrent = item.dataset.id === String(row?.id) ? "true" : null;
  const set = [...controls].filter(([, control]) => control.value).map(([name, control]) => [name, control.value]);
  history.replaceState(null, "", `#${new URLSearchParams(row ? [...set, ["result", row.id]] : set)}`);
  if (!row) return byId("detail").replaceChildren();
  const chunk = await unpack(`chunk-${Math.floor(row.id / index.chunkSize)}`);
  if (view.chosen === row) byId("detail").replaceChildren(detail(row, chunk[row.id % index.chunkSize]));
}

function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  for (const [name, control] of controls) {
    control.value = address.get(name) ?? "";
    // A select that is given a value it does not have would show no text at all.
    if (!control.value) control.value = "";
  }
  applyFilters(Number(address.get("result") ?? -1));
}

function chooseInGrid(event) {
  const choice = event.target.dataset.choice;
  if (!choice) return;
  const values = choice === currentChoice() ? ["", "", ""] : JSON.parse(choice);
  GRID_AXES.forEach((name, at) => (controls.get(name).value = values[at]));
  applyFilters();
}

function stepInList(event) {
  const next = { ArrowDown: event.target.nextElementSibling, ArrowUp: event.target.previousElementSibling }[event.key];
  if (!next?.dataset.id) return;
  event.preventDefault();
  next.focus();
  next.click();
}

let typing;
form.oninput = (event) => {
  clearTimeout(typing);
  if (event.target.name === "search") typing = setTimeout(applyFilters, 120);
  else applyFilters();
};
form.onsubmit = (event) => event.preventDefault();
byId("clear").onclick = () => {
  form.reset();
  applyFilters();
};
byId("previous").onclick = () => goTo((view.page - 1) * PAGE_SIZE);
byId("next").onclick = () => goTo((view.page + 1) * PAGE_SIZE);
byId("grid").onclick = chooseInGrid;
byId("list").onkeydown = stepInList;
window.onhashchange = followAddress;

form.querySelectorAll("select").forEach(fillSelect);
byId("legend").append(...[...STATUSES].map(([status, text]) => badge(status, text)));
followAddress();
byId("waiting").remove();
document.querySelector("main").hidden = false;
