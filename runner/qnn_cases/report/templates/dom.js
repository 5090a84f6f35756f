// Builds elements. Text from a run only ever becomes a text node or an attribute's value, never markup.

const byId = (id) => document.getElementById(id);
const whole = new Intl.NumberFormat("en").format;
const brief = (value) => String(Number(value.toPrecision(4)));

// Control characters would be invisible, and those that set a direction would reorder the text around them.
const HIDDEN = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\p{Surrogate}]/gu;
const visible = (text) => text.replace(HIDDEN, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element[name] = value;
    else element.setAttribute(name, value);
  }
  for (const child of children.flat(2)) {
    if (child) element.append(typeof child === "string" ? visible(child) : child);
  }
  return element;
}

function html(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function badge(status, text) {
  return html("span", { class: `badge ${status}` }, text);
}

// A button that sets these filters, or clears them if they are set. page.js listens for its click.
function chooser(choice, content, attributes = {}) {
  return html("button", { "data-choice": JSON.stringify(choice), tabindex: -1, ...attributes }, content);
}

// Tab stops once in the grid or in a list, and the arrow keys move within it.
function moveFocus(group, button) {
  for (const stop of group.querySelectorAll("[tabindex='0']")) stop.tabIndex = -1;
  button.tabIndex = 0;
  button.focus({ preventScroll: true });
  button.scrollIntoView({ block: "nearest", inline: "nearest" });
}

async function unpack(id) {
  const text = atob(byId(id).textContent);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).json();
}

function entry(map, key, create) {
  if (!map.has(key)) map.set(key, create());
  return map.get(key);
}

// Puts int8 before int16.
const naturally = new Intl.Collator("en", { numeric: true }).compare;
