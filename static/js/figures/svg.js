// What every figure draws with. Its styles are in figures.css.
import { announce, el, svg as shape } from "../dom.js";

const SETTLE_MS = 500;

/** Sets attributes, and returns the node. */
export function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

/** `svg("text.soft", {x, y}, "words", node)`, as `el` is for HTML. */
export function svg(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = shape(tag, attributes, children);
  if (classes.length) node.classList.add(...classes);
  return node;
}

export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** From values to pixels, and back with `.invert`. */
export function scale([low, high], [start, end]) {
  const place = (value) => start + ((value - low) / (high - low)) * (end - start);
  const invert = (pixel) => low + ((pixel - start) / (end - start)) * (high - low);
  return Object.assign(place, { invert, start, end });
}

/** Grid lines, tick labels and titles for two scales. `format` turns a tick into its label, which stands `gap` from the grid. */
export function axes(x, y, { xTicks, yTicks = xTicks, format = String, yFormat = format, gap = 6, xTitle, yTitle }) {
  const middle = (along) => (along.start + along.end) / 2;
  const line = (tick, ends) => svg(tick ? "line" : "line.zero", ends);
  return svg("g.axes", { "aria-hidden": true },
    xTicks.map((tick) => [
      line(tick, { x1: x(tick), x2: x(tick), y1: y.start, y2: y.end }),
      svg("text.middle", { x: x(tick), y: y.start + gap + 12 }, format(tick)),
    ]),
    yTicks.map((tick) => [
      line(tick, { x1: x.start, x2: x.end, y1: y(tick), y2: y(tick) }),
      svg("text.end", { x: x.start - gap, y: y(tick) + 4 }, yFormat(tick)),
    ]),
    svg("text.middle.title", { x: middle(x), y: y.start + 38 }, xTitle),
    svg("text.middle.title", { transform: `translate(12 ${middle(y)}) rotate(-90)` }, yTitle),
  );
}

/**
 * An SVG as wide as its container, in real pixels. `draw(width)` returns `{height, marks}`, and runs
 * again when the width changes. A mark with a `data-key` keeps the focus through that.
 */
export function canvas(label, draw) {
  const picture = svg("svg", { role: "group", "aria-label": label });
  const frame = el("div.canvas", {}, picture);
  let drawnWidth = 0;
  const redraw = () => {
    const width = frame.clientWidth;
    if (!width || width === drawnWidth) return;
    drawnWidth = width;
    const key = picture.contains(document.activeElement) && document.activeElement.dataset.key;
    const { height, marks } = draw(width);
    set(picture, { width, height }).replaceChildren(svg("g", {}, marks));
    if (key) picture.querySelector(`[data-key="${key}"]`)?.focus({ preventScroll: true });
  };
  // Changing the height inside the observer's own callback would be reported as a loop.
  new ResizeObserver(() => requestAnimationFrame(redraw)).observe(frame);
  return frame;
}

/**
 * Calls `move(x, y)`, in the SVG's pixels, while a pointer is down on `node`. A finger that starts on a
 * `.grip` drags. Elsewhere it may be scrolling the page, so only a tap counts.
 */
export function draggable(node, move) {
  let pointer = null;
  let tapping = false;
  const follow = (event) => {
    const box = node.ownerSVGElement.getBoundingClientRect();
    move(event.clientX - box.left, event.clientY - box.top);
  };
  node.classList.add("draggable");
  node.addEventListener("touchstart", (event) => event.target.closest(".grip") && event.preventDefault(), { passive: false });
  node.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    pointer = event.pointerId;
    tapping = event.pointerType === "touch" && !event.target.closest(".grip");
    node.setPointerCapture(pointer);
    if (!tapping) follow(event);
  });
  node.addEventListener("mousedown", (event) => {
    event.preventDefault();
    (node.querySelector("[tabindex]") ?? node).focus({ preventScroll: true, focusVisible: false });
  });
  node.addEventListener("pointermove", (event) => event.pointerId === pointer && !tapping && follow(event));
  node.addEventListener("pointerup", (event) => event.pointerId === pointer && tapping && follow(event));
  node.addEventListener("lostpointercapture", () => (pointer = null));
  return node;
}

const STEPS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1, PageUp: 5, PageDown: -5, Home: -Infinity, End: Infinity };

/**
 * A round handle at (0, 0) that is a slider from 0 to `max`. A key calls `step(by, key)`, where Home and End are
 * infinite steps. `placeHandle` moves it.
 */
export function handle({ key, label, max, step }, ...marks) {
  const attributes = { role: "slider", tabindex: 0, "data-key": key, "aria-label": label, "aria-valuemin": 0, "aria-valuemax": max };
  const node = svg("g.grip", attributes, svg("circle.reach", { r: 22 }), svg("circle.ring", { r: 16 }), svg("circle.knob", { r: 12 }), marks);
  node.addEventListener("keydown", (event) => {
    if (!(event.key in STEPS) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    step(STEPS[event.key], event.key);
  });
  return node;
}

export const placeHandle = (node, x, y, value, text) =>
  set(node, { transform: `translate(${x} ${y})`, "aria-valuenow": value, "aria-valuetext": text });

let settling;

/** Tells a screen reader, once the hand has stopped. */
export function announceSettled(text) {
  clearTimeout(settling);
  settling = setTimeout(() => announce(text), SETTLE_MS);
}

/** The figure as a table, folded away. `.show(rows)` fills it, and each row starts with its heading. */
export function tableAlternative(caption, headings) {
  const body = el("tbody");
  const head = el("tr", {}, headings.map((text, column) => el(column ? "th.number" : "th", { scope: "col" }, text)));
  const table = el("table", {}, el("caption.visually-hidden", {}, caption), el("thead", {}, head), body);
  const frame = el("div.table-frame", { tabindex: 0, role: "group", "aria-label": caption }, table);
  const row = ([heading, ...cells]) => el("tr", {}, el("th", { scope: "row" }, heading), cells.map((cell) => el("td.number", {}, cell)));
  const show = (rows) => body.replaceChildren(...rows.map(row));
  return Object.assign(el("details.figure-table", {}, el("summary", {}, "Show as a table"), frame), { show });
}
