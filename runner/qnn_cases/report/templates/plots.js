// The plots of a failed output.

const AREA = { x: 70, y: 16, width: 176, height: 176 };
const RIGHT = AREA.x + AREA.width;
const BOTTOM = AREA.y + AREA.height;
const CHARACTER_WIDTH = 7;

function plots(plot) {
  const points = plot.reference.map((reference, at) => ({ reference, backend: plot.backend[at] ?? null, wrong: plot.wrong[at] }));
  // The wrong ones are drawn last, on top.
  points.sort((a, b) => a.wrong - b.wrong);
  return [
    html("h3", {}, `${plot.output} [${plot.shape.join(", ")}]`),
    html("div", { class: "plots" }, againstReference(points), differences(points), errorMap(plot)),
  ];
}

function againstReference(points) {
  const range = extremes(points.flatMap(({ reference, backend }) => [reference, backend]));
  const outside = points.some(({ reference, backend }) => reference === null || backend === null);
  const caption = `${whole(points.length)} elements, the worst among them. Crosses are out of tolerance.`;
  const down = { title: "backend", range, of: (point) => point.backend, ideal: (reference) => reference };
  return scatter(caption + (outside ? " NaN and infinities lie outside the frame." : ""), points, range, down);
}

// An error of a thousandth of the range fails a 16-bit case, and is too small to see in the first plot.
function differences(points) {
  const of = ({ reference, backend }) => (reference === null || backend === null ? null : backend - reference);
  const reach = Math.max(...extremes(points.map(of)).map(Math.abs));
  const down = { title: "backend \u2212 reference", range: [-reach, reach], of, ideal: () => 0 };
  return scatter("The same elements' differences.", points, extremes(points.map((point) => point.reference)), down);
}

function extremes(values) {
  const finite = values.filter(Number.isFinite).sort((a, b) => a - b);
  return [finite[0] ?? 0, finite.at(-1) ?? 0];
}

function scatter(caption, points, across, down) {
  // Halved, since the span between two doubles need not be one.
  const share = (value, [low, high]) => 0.03 + 0.94 * (high / 2 > low / 2 ? (value / 2 - low / 2) / (high / 2 - low / 2) : 0.5);
  const x = (value) => (Number.isFinite(value) ? AREA.x + AREA.width * share(value, across) : RIGHT + 8);
  const y = (value) => (Number.isFinite(value) ? BOTTOM - AREA.height * share(value, down.range) : AREA.y - 8);
  const ticks = (range, place) => tickLabels(range).map((label) => [place(Number(label)), label]);
  const [[x1, y1], [x2, y2]] = across.map((value) => [x(value), y(down.ideal(value))]);
  return figure(
    caption,
    { title: "reference (CPU)", ticks: ticks(across, x) },
    { title: down.title, ticks: ticks(down.range, y) },
    [svg("line", { class: "ideal", x1, y1, x2, y2 }), points.map((point) => mark(x(point.reference), y(down.of(point)), point))],
  );
}

// The ends and the middle, each in the fewest digits that put it within a hundredth of the axis.
function tickLabels([low, high]) {
  const label = (value) => {
    let digits = 1;
    while (Math.abs(value.toPrecision(digits) - value) > high / 100 - low / 100) digits++;
    const rounded = Number(value.toPrecision(digits));
    const [plain, scientific] = [String(rounded), rounded.toExponential().replace("+", "")];
    return plain.length > Math.max(6, scientific.length) ? scientific : plain;
  };
  return [...new Set([low, low / 2 + high / 2, high].map(label))];
}

function mark(x, y, { reference, backend, wrong }) {
  const tip = svg("title", {}, `reference ${reference ?? "not finite"}, backend ${backend ?? "not finite"}`);
  if (wrong) return cross(x, y, tip);
  return svg("circle", { class: "right", cx: x, cy: y, r: 2.5 }, tip);
}

function cross(x, y, tip) {
  return svg("path", { class: "wrong", d: `M${x - 3} ${y - 3}l6 6m0 -6l-6 6` }, tip);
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

// Each culprit has a row of ticks above the curve, under its number in the list.
function tracePlot(trace, culprits) {
  const area = { x: 50, y: 8 + 12 * culprits.length, width: 690, height: 170 };
  const [least, most] = extremes(trace.map((point) => point.sqnr));
  const [low, high] = [Math.min(0, 10 * Math.floor(Math.max(least, -40) / 10)), Math.max(40, 20 * Math.ceil(Math.min(most, 100) / 20))];
  const x = (at) => area.x + area.width * (0.01 + 0.98 * (trace.length > 1 ? at / (trace.length - 1) : 0.5));
  const y = (sqnr) => area.y + (area.height * (high - Math.min(high, Math.max(low, sqnr ?? low)))) / (high - low);
  const tip = (point) => svg("title", {}, `${point.node}: ${point.sqnr === null ? "no use at all" : `${point.sqnr} dB`}`);
  const blamed = culprits.map((culprit) => new Set(culprit.nodes));
  const isBlamed = (point) => blamed.some((nodes) => nodes.has(point.node));
  const dots = trace.map((point, at) => !isBlamed(point) && svg("circle", { class: "right", cx: x(at), cy: y(point.sqnr), r: 2 }, tip(point)));
  const crosses = trace.map((point, at) => isBlamed(point) && cross(x(at), y(point.sqnr), tip(point)));
  const rows = blamed.flatMap((nodes, rank) => [
    svg("text", { x: area.x - 4, y: 12 + 12 * rank, "text-anchor": "end" }, `#${rank + 1}`),
    ...trace.map((point, at) => nodes.has(point.node) && svg("path", { class: "wrong", d: `M${x(at)} ${4 + 12 * rank}v8` }, tip(point))),
  ]);
  const levels = [];
  for (let level = 20 * Math.ceil(low / 20); level <= high; level += 20) levels.push([y(level), String(level)]);
  const curve = svg("polyline", { class: "curve", points: trace.map((point, at) => `${x(at)},${y(point.sqnr)}`).join(" ") });
  return figure(
    "Each op's result, replayed on the CPU with the errors that were measured. Crosses are the culprits' nodes.",
    { title: `${whole(trace.length)} results, in the order in which they are computed`, ticks: [] },
    { title: "SQNR (dB)", ticks: levels },
    [curve, ...dots, ...crosses, ...rows],
    area,
  );
}

function figure(caption, across, down, marks, area = AREA) {
  const [right, bottom] = [area.x + area.width, area.y + area.height];
  const label = (x, y, anchor, text, more = {}) => svg("text", { x, y, "text-anchor": anchor, ...more }, text);
  const widest = ({ ticks }) => CHARACTER_WIDTH * Math.max(0, ...ticks.map(([, text]) => text.length));
  // Long labels widen the margins, and across they leave no room for the middle one.
  const left = Math.min(0, area.x - widest(down) - 24);
  const margin = Math.max(24, widest(across) / 2);
  const isCrowded = across.ticks.length === 3 && widest(across) > 0.4 * area.width;
  const drawing = svg(
    "svg",
    { viewBox: `${left} 0 ${right + margin - left} ${bottom + 40}`, role: "img", "aria-label": caption },
    svg("rect", { class: "frame", ...area }),
    marks,
    across.ticks.map(([x, text], at) => !(isCrowded && at === 1) && label(x, bottom + 17, "middle", text)),
    down.ticks.map(([y, text]) => label(area.x - 4, y + 4, "end", text)),
    label(area.x + area.width / 2, bottom + 35, "middle", across.title),
    label(-(area.y + area.height / 2), left + 14, "middle", down.title, { transform: "rotate(-90)" }),
  );
  return html("figure", area === AREA ? {} : { class: "wide" }, drawing, html("figcaption", { class: "quiet" }, caption));
}
