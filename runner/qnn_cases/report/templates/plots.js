// The two plots of a failed output.

const AREA = { x: 66, y: 18, width: 276, height: 220 };
const RIGHT = AREA.x + AREA.width;
const BOTTOM = AREA.y + AREA.height;

function plots(plot) {
  return [
    html("h3", {}, `${plot.output} [${plot.shape.join(", ")}]`),
    html("div", { class: "plots" }, scatter(plot), errorMap(plot)),
  ];
}

function scatter(plot) {
  const finite = [...plot.reference, ...plot.backend].filter(Number.isFinite);
  const low = finite.reduce((a, b) => Math.min(a, b), finite[0] ?? 0);
  const high = finite.reduce((a, b) => Math.max(a, b), finite[0] ?? 0);
  // Halved, since the span between two doubles need not be one.
  const share = (value) => (high > low ? 0.03 + 0.94 * ((value / 2 - low / 2) / (high / 2 - low / 2)) : 0.5);
  const x = (value) => (Number.isFinite(value) ? AREA.x + AREA.width * share(value) : RIGHT + 8);
  const y = (value) => (Number.isFinite(value) ? BOTTOM - AREA.height * share(value) : AREA.y - 8);
  const points = plot.reference.map((value, at) => [value, plot.backend[at], plot.wrong[at]]);
  const marks = points
    .sort((a, b) => a[2] - b[2])
    .map(([reference, backend, wrong]) => mark(x(reference), y(backend), wrong, reference, backend));
  const ticks = (finite.length ? [...new Set([low, low / 2 + high / 2, high])] : []).map(Number);
  const outside = finite.length < 2 * points.length ? " NaN and infinities lie outside the frame." : "";
  return figure(
    `Backend against reference, for ${whole(points.length)} elements. Crosses are out of tolerance.${outside}`,
    { title: "reference (CPU)", ticks: ticks.map((value) => [x(value), brief(value)]) },
    { title: "backend", ticks: ticks.map((value) => [y(value), brief(value)]) },
    [svg("line", { class: "ideal", x1: AREA.x, y1: BOTTOM, x2: RIGHT, y2: AREA.y }), ...marks],
  );
}

function mark(x, y, wrong, reference, backend) {
  const tip = svg("title", {}, `reference ${reference ?? "not finite"}, backend ${backend ?? "not finite"}`);
  if (wrong) return svg("path", { class: "wrong", d: `M${x - 3} ${y - 3}l6 6m0 -6l-6 6` }, tip);
  return svg("circle", { class: "right", cx: x, cy: y, r: 2.5 }, tip);
}

function errorMap(plot) {
  const columns = plot.shape.at(-1) ?? 1;
  const rows = plot.shape.slice(0, -1).reduce((a, b) => a * b, 1);
  const height = AREA.height / (plot.error_map.length || 1);
  const width = AREA.width / (plot.error_map[0]?.length || 1);
  const cells = plot.error_map.flatMap((shares, row) =>
    shares.map((share, column) => {
      if (!share) return null;
      const place = { x: AREA.x + column * width, y: AREA.y + row * height, width, height };
      const tip = svg("title", {}, `${Math.round(share * 100)}% wrong`);
      // A cell with one wrong element must still stand out from one with none.
      return svg("rect", { class: "share", ...place, opacity: 0.3 + 0.7 * share }, tip);
    }),
  );
  const ends = (count, first, last) => [[first, "0"], ...(count > 1 ? [[last, whole(count - 1)]] : [])];
  return figure(
    "Where the errors sit. The stronger the red, the more of a cell's elements are wrong.",
    { title: "last axis", ticks: ends(columns, AREA.x + width / 2, RIGHT - width / 2) },
    { title: "other axes, flattened", ticks: ends(rows, AREA.y + height / 2, BOTTOM - height / 2) },
    cells,
  );
}

function figure(caption, across, down, marks) {
  const label = (x, y, anchor, text, more = {}) => svg("text", { x, y, "text-anchor": anchor, ...more }, text);
  const drawing = svg(
    "svg",
    { viewBox: `0 0 ${RIGHT + 24} ${BOTTOM + 34}`, role: "img", "aria-label": caption },
    svg("rect", { class: "frame", ...AREA }),
    marks,
    across.ticks.map(([x, text]) => label(x, BOTTOM + 14, "middle", text)),
    down.ticks.map(([y, text]) => label(AREA.x - 4, y + 4, "end", text)),
    label(AREA.x + AREA.width / 2, BOTTOM + 29, "middle", across.title),
    label(-(AREA.y + AREA.height / 2), 9, "middle", down.title, { transform: "rotate(-90)" }),
  );
  return html("figure", {}, drawing, html("figcaption", { class: "quiet" }, caption));
}
