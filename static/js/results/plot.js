// Draws the data from any rung's `plot` hook, with a table that says the same.
import { el, icon, svg } from "../dom.js";
import { axes, scale } from "../figures/svg.js";
import { count } from "../format.js";
import { table } from "./tables.js";

const [WIDTH, HEIGHT] = [320, 250];
const [LEFT, RIGHT, TOP, BOTTOM] = [50, 306, 12, 206];

// A ring, a cross, a square and a triangle. A cross in a ring leaves both to be seen.
const MARKERS = [
  "M-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0",
  "M-4-4l8 8m0-8-8 8",
  "M-6-6h12v12h-12z",
  "M0-7l7 12h-14z",
];

const short = (value) => String(Number(value.toPrecision(4)));

const marker = (series, place = "") =>
  svg("path", { class: "marker", "data-group": series % MARKERS.length, d: MARKERS[series % MARKERS.length], transform: place });

/** From 0 to the furthest value, in round steps. */
function roundScale(values, from, to) {
  const low = Math.min(0, ...values);
  const high = Math.max(0, ...values);
  const span = high - low > 1e-6 ? high - low : 1;
  const unit = 10 ** Math.floor(Math.log10(span / 5));
  const step = [1, 2, 5, 10].map((times) => times * unit).find((size) => span / size <= 5 + 1e-9);
  const first = Math.floor(low / step + 1e-9);
  const last = Math.ceil((low + span) / step - 1e-9);
  const ticks = Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
  return Object.assign(scale([first * step, last * step], [from, to]), { ticks });
}

function drawing({ title, x, y, series, region }, fits) {
  const shown = series.map(({ points }) => points.filter(fits));
  const everything = [...shown.flat(), ...(region?.corners ?? [])];
  const across = roundScale(everything.map((point) => point[0]), LEFT, RIGHT);
  const up = roundScale(everything.map((point) => point[1]), BOTTOM, TOP);
  const place = (point) => `${across(point[0])},${up(point[1])}`;
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${title}. The table below lists the points.` },
    axes(across, up, { xTicks: across.ticks, yTicks: up.ticks, format: short, gap: 10, xTitle: x.label, yTitle: y.label }),
    region && svg("polygon", { class: "region", points: region.corners.map(place).join(" ") }),
    shown.map((points, index) => points.map((point) => marker(index, `translate(${place(point)})`))),
  );
}

function legend({ series, region }, fits) {
  const entry = (shape, ...text) =>
    el("li", {}, svg("svg", { viewBox: "-10 -10 20 20", "aria-hidden": "true" }, shape), el("span", {}, text));
  const tally = ({ points, left_out }) => {
    const beyond = points.filter((point) => !fits(point)).length;
    const notes = [count(points.length, "point"), beyond && `${beyond} off the chart`, left_out && `${left_out} more left out`];
    return el("span.soft", {}, ` (${notes.filter(Boolean).join(", ")})`);
  };
  return el(
    "ul.legend",
    { role: "list" },
    series.map((one, index) => entry(marker(index), one.name, tally(one))),
    region && entry(svg("polygon", { class: "region", points: "-8,-8 8,8 -8,8" }), region.name),
  );
}

export function plotFigure(plot) {
  if (!plot) return null;
  const { title, x, y, series, region } = plot;
  const fits = (point) => [x, y].every(({ least, most }, at) => least <= point[at] && point[at] <= most);
  const listed = [...series, { name: "Shaded corner", points: region?.corners ?? [] }];
  const rows = listed.flatMap(({ name, points }) => points.map((point) => [name, ...point.map(short)]));
  return el(
    "figure.chart.stack.tight",
    {},
    el("figcaption.eyebrow", {}, title),
    drawing(plot, fits),
    legend(plot, fits),
    plot.note && el("p.soft", {}, plot.note),
    el(
      "details",
      {},
      el("summary", {}, icon("next"), "The points as a table"),
      table(title, ["Point", x.label, y.label], rows),
    ),
  );
}
