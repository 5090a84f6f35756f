// Ties the filters, the grid, the list and the detail together. The address holds the view: whatever the user does
// changes the address, and `show` draws what it says. So a link reopens a view, and Back returns to the last one.

const PAGE_SIZE = 100;
const GRID_AXES = ["op", "type", "target"];
const COUNTING = ["weights", "tag", "search"];
const HIDING = ["status", "outcome"];
const FILTERS = [...COUNTING, ...HIDING, ...GRID_AXES, "cause"];
const NONE = "(none)";

const index = await unpack("index");
const STATUSES = new Map(Object.entries(index.statuses));
const rank = new Map([...STATUSES.keys()].map((status, at) => [status, at]));
const rows = index.rows.map(readRow).sort((a, b) => rank.get(a.status) - rank.get(b.status));
const form = byId("filters");
const controls = [...form.elements].filter(({ name }) => name);
const view = { found: [], first: 0, chosen: null, overviewFor: null, listFor: null, gesture: null };

function readRow(row, id) {
  const labels = { target: row.target || NONE, type: row.type || NONE, op: row.op.length ? row.op : [NONE] };
  return Object.assign(row, labels, { id, case: row.case.toWellFormed(), title: row.case.replace(/^builtin:/, "") });
}

function address() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

// A run of one gesture, such as typing or holding an arrow key, is a single step of the history.
function go(wanted, gesture = null) {
  const hash = `#${new URLSearchParams(Object.entries(wanted).filter(([, value]) => value))}`;
  if (hash === (location.hash || "#")) return;
  history[gesture && gesture === view.gesture ? "replaceState" : "pushState"](null, "", hash);
  view.gesture = gesture;
  show();
}

function filter(changes, gesture) {
  go({ ...address(), case: "", on: "", ...changes }, gesture);
}

function choose(row, gesture) {
  filter({ case: row.case, on: row.target }, gesture);
}

function isSet(choice, wanted) {
  return Object.entries(choice).every(([name, value]) => (wanted[name] ?? "") === value);
}

function toggle(choice) {
  filter(isSet(choice, address()) ? Object.fromEntries(Object.keys(choice).map((name) => [name, ""])) : choice);
}

function searchText(row) {
  row.searched ??= [row.case, row.type, row.weights, row.op, row.tag, STATUSES.get(row.status), row.text].join(" ").toLowerCase();
  return row.searched;
}

function narrowed(candidates, names, wanted) {
  const words = wanted.search?.toLowerCase().split(/\s+/);
  const matches = (row, name) => {
    if (name === "search") return words.every((word) => searchText(row).includes(word));
    return Array.isArray(row[name]) ? row[name].includes(wanted[name]) : row[name] === wanted[name];
  };
  const set = names.filter((name) => wanted[name]);
  return candidates.filter((row) => set.every((name) => matches(row, name)));
}

function show() {
  const wanted = address();
  const counted = narrowed(rows, COUNTING, wanted);
  const shown = narrowed(counted, HIDING, wanted);
  view.found = narrowed(shown, [...GRID_AXES, "cause"], wanted);
  const isWanted = (row) => row.case === wanted.case && row.target === wanted.on;
  // A link still leads to its case when that no longer passes the link's filters, as after it was fixed.
  view.chosen = wanted.case ? rows.find(isWanted) : view.found[0];
  showControls(wanted);
  showOverview(counted, shown, wanted);
  showList(wanted);
  return showDetail(wanted);
}

function showControls(wanted) {
  for (const control of controls) {
    const value = wanted[control.name] ?? "";
    // A link may ask for a value that this report does not have.
    if (control.options && ![...control.options].some((option) => option.value === value)) control.append(html("option", { value }, value));
    if (control.value !== value) control.value = value;
    control.classList.toggle("active", value !== "");
  }
}

// A click in the grid leaves it as it is, with its scroll position and focus.
function showOverview(counted, shown, wanted) {
  const overviewFor = JSON.stringify([...COUNTING, ...HIDING].map((name) => wanted[name]));
  if (overviewFor !== view.overviewFor) {
    byId("overview").replaceChildren(index.causes ? causeList(shown) : grid(counted, new Set(shown.flatMap((row) => row.op))));
    view.overviewFor = overviewFor;
  }
  for (const button of document.querySelectorAll("[data-choice]")) {
    button.ariaPressed = isSet(JSON.parse(button.dataset.choice), wanted) ? "true" : null;
  }
}

function causeList(shown) {
  const present = new Set(shown.map((row) => row.cause));
  const item = ({ key, status, heading, explanation }) =>
    chooser({ cause: key }, twoLines(badge(status, STATUSES.get(status)), heading, explanation));
  const items = index.causes.filter(({ key }) => present.has(key)).map(item);
  if (!items.length) return html("p", { class: "quiet" }, "No change matches.");
  items[0].tabIndex = 0;
  return html("div", { class: "items", tabindex: -1, onkeydown: stepInList }, items);
}

function twoLines(mark, heading, remark) {
  return [html("span", {}, mark, " ", heading), html("span", { class: "quiet" }, remark)];
}

// Shows the page of the list that holds the chosen result.
function showList(wanted) {
  const { found } = view;
  const position = Math.max(0, found.indexOf(view.chosen));
  const first = (view.first = position - (position % PAGE_SIZE));
  const listed = found.slice(first, first + PAGE_SIZE);
  const range = found.length > PAGE_SIZE ? `${whole(first + 1)} to ${whole(first + listed.length)} of ` : "";
  byId("found").textContent = `${range}${whole(found.length)} result${found.length === 1 ? "" : "s"}`;
  byId("previous").disabled = first === 0;
  byId("next").disabled = first + PAGE_SIZE >= found.length;
  const list = byId("list");
  const listFor = JSON.stringify([first, FILTERS.map((name) => wanted[name])]);
  if (listFor !== view.listFor) list.replaceChildren(...listed.map(listItem));
  view.listFor = listFor;
  listed.forEach((row, at) => {
    list.children[at].ariaCurrent = row === view.chosen ? "true" : null;
    list.children[at].tabIndex = first + at === position ? 0 : -1;
  });
  // `scrollIntoView` would move the whole page too.
  const item = list.children[position - first];
  if (item) list.scrollTop = Math.min(item.offsetTop, Math.max(list.scrollTop, item.offsetTop + item.offsetHeight - list.clientHeight));
}

function listItem(row) {
  const remark = [row.target, row.summary].filter(Boolean).join(" \u00b7 ");
  // A key that presses a button makes a click with no count.
  const onclick = (event) => choose(row, event.detail ? null : "keys");
  return html("button", { onclick }, twoLines(badge(row.status, row.outcome), row.title, remark));
}

async function showDetail(wanted) {
  const row = view.chosen;
  if (!row) return byId("detail").replaceChildren(html("p", {}, wanted.case && `This report has no ${wanted.case} on ${wanted.on}.`));
  const chunk = await unpack(`chunk-${Math.floor(row.id / index.chunkSize)}`);
  if (view.chosen === row) byId("detail").replaceChildren(detail(row, chunk[row.id % index.chunkSize]));
}

function stepInList(event) {
  const { target, currentTarget: list } = event;
  const next = { ArrowDown: target.nextSibling, ArrowUp: target.previousSibling, Home: list.firstChild, End: list.lastChild }[event.key];
  if (!next || target === list) return;
  event.preventDefault();
  moveFocus(list, next);
  if (next.ariaPressed !== "true") next.click();
}

function setUpSelect(select) {
  select.onchange = () => filter({ search: form.elements.search.value, [select.name]: select.value });
  const values = new Set(rows.flatMap((row) => row[select.name]).filter(Boolean));
  const isStatus = select.name === "status";
  for (const value of isStatus ? values : [...values].sort(naturally)) {
    select.append(html("option", { value }, isStatus ? STATUSES.get(value) : value));
  }
}

function legendChip([status, label]) {
  const count = rows.filter((row) => row.status === status).length;
  return chooser({ status }, `${label} ${whole(count)}`, { class: `badge ${status}`, tabindex: 0 });
}

function followAddress() {
  view.gesture = null;
  show();
}

let typing;
form.elements.search.oninput = ({ target }) => {
  clearTimeout(typing);
  typing = setTimeout(() => filter({ search: target.value }, "typing"), 120);
};
form.onsubmit = (event) => event.preventDefault();
document.onclick = ({ target }) => {
  const choice = target.closest("[data-choice]")?.dataset.choice;
  if (choice) toggle(JSON.parse(choice));
};
byId("clear").onclick = () => go({});
byId("previous").onclick = () => choose(view.found[view.first - PAGE_SIZE]);
byId("next").onclick = () => choose(view.found[view.first + PAGE_SIZE]);
byId("list").onkeydown = stepInList;
window.onpopstate = followAddress;

form.querySelectorAll("select").forEach(setUpSelect);
byId("legend").append(...[...STATUSES].map(legendChip));
byId("waiting").remove();
document.querySelector("main").hidden = false;
await show();
if (address().case) byId("panes").scrollIntoView();
