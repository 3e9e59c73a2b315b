// The flow graph, with the path taken, and the arrows beside the listing. Both come laid out.

/** How far a graph may be shrunk to fit its pane. */
const LEAST_SCALE = 0.8;

/** As lineHeight, padding and baseline in package flowgraph. */
const [LINE_HEIGHT, PADDING, BASELINE] = [17, 8, 13];

/**
 * Returns a function that makes its result only once for each key.
 * @template {object} K
 * @template V
 * @param {(key: K) => V} make
 * @returns {(key: K) => V}
 */
function remembering(make) {
  /** @type {WeakMap<K, V>} */
  const made = new WeakMap();
  return (key) => made.get(key) ?? /** @type {V} */ (made.set(key, make(key)).get(key));
}

/**
 * @param {Arrow} arrow
 * @returns {Part}
 */
function arrowPart(arrow) {
  // The markup is pitu's own, and has none of the program's text.
  const build = () => Object.assign(shape("g", {}), { innerHTML: arrow.svg });
  return { top: arrow.top, bottom: arrow.bottom, className: arrow.bottom - arrow.top > WHOLE_HEIGHT ? `${arrow.class} long` : arrow.class, build, arrow };
}

/**
 * @param {Box} box
 * @param {number} block
 * @returns {Part}
 */
function boxPart({ class: shade, place: [x, y, width, height] }, block) {
  const build = () => shape("g", {}, shape("rect", { class: "box", x, y, width, height, rx: 6 }));
  return { top: y, bottom: y + height, className: `block ${shade}`, build, block };
}

/**
 * @param {Listing} listing
 * @param {number} block
 * @returns {Part[]}
 */
function lineParts(listing, block) {
  const { class: shade, place, lines, rows } = listing.graph.boxes[block];
  const [x, y, width] = place;
  return lines.map((text, i) => {
    const [top, row] = [y + PADDING / 2 + i * LINE_HEIGHT, rows[i]];
    const at = { x: x + PADDING, y: top + BASELINE };
    const build = () => {
      if (row < 0) return shape("g", {}, shape("text", { ...at, class: "source" }, text));
      const band = { class: "row", x: x + 2, y: top, width: width - 4, height: LINE_HEIGHT, "data-spot": JSON.stringify(spotOf(listing.rows[row])) };
      const end = text.search(/\d /) + 1;
      return shape("g", {}, shape("rect", band), shape("text", at, shape("tspan", { class: "offset" }, text.slice(0, end)), text.slice(end)));
    };
    return { top, bottom: top + LINE_HEIGHT, className: shade === "unreached" ? "entry unreached" : "entry", build, block, row };
  });
}

const graphOf = remembering((/** @type {Listing} */ listing) => {
  const { graph } = listing;
  const lines = graph.boxes.flatMap((_, block) => lineParts(listing, block));
  const drawing = new Drawing(byId("graph"), graph, [graph.arrows.map(arrowPart), graph.boxes.map(boxPart), lines]);
  drawing.svg.style.minWidth = `${graph.width * LEAST_SCALE}px`;
  // Once in the pane a sheet stays, put away when another is shown.
  return { drawing, sheet: element("div", "sheet", drawing.svg), rows: lines.filter(({ row }) => row !== -1), edges: new Set(graph.arrows.map(edgeKey)) };
});

/** @param {{from: number, to: number, class: string}} edge */
function edgeKey({ from, to, class: kind }) {
  return `${from} ${to} ${kind.endsWith("exception")}`;
}

/** The step at which a frame first left each block, and first took each edge, by its key. */
const pathOf = remembering((/** @type {Frame} */ { listing, ways }) => {
  /** @type {Map<number | string | undefined, number>} */
  const firsts = new Map([[0, 0]]);
  for (const { from, to, unwinding, step } of ways?.values() ?? []) {
    const edge = edgeKey({ from, to, class: unwinding ? "exception" : "" });
    // From 3.12 a loop's end skips the END_FOR that it names, which may be a whole block.
    const detour = () => [edgeKey({ from, to: to - 1, class: "" }), to - 1, edgeKey({ from: to - 1, to, class: "" })];
    for (const key of [from, ...(graphOf(listing).edges.has(edge) ? [edge] : detour())]) if (!firsts.has(key)) firsts.set(key, step);
  }
  return firsts;
});

/** How many instructions' worth of graphs are laid out before any is asked for. */
const ROWS_PREPARED = 400;

/**
 * Lays out the first graphs of a run, so that the first step into a function is as quick as the next.
 * @param {Replay} replay
 */
function prepareGraphs({ data }) {
  const pane = byId("graph");
  let room = ROWS_PREPARED;
  for (const listing of data.listings) {
    if ((room -= listing.rows.length) < 0) break;
    pane.append(graphOf(listing).sheet);
    graphOf(listing).drawing.paint();
  }
  pane.lastElementChild?.getBoundingClientRect();
}

const jumpsOf = remembering((/** @type {Listing} */ { jumps }) => new Drawing(byId("bytecode"), jumps, [jumps.arrows.map(arrowPart)]));

/**
 * @param {Listing} listing
 * @param {number} current the row whose arrow stands out
 */
function showJumps(listing, current) {
  const drawing = jumpsOf(listing);
  const { pane, svg } = drawing;
  if (svg.parentNode !== pane) {
    pane.querySelector("svg")?.remove();
    pane.append(svg);
    pane.style.setProperty("--arrows", `${listing.jumps.width}px`);
  }
  const [block, next] = [current, current + 1].map((row) => listing.rows[row]?.block);
  drawing.show(({ arrow }) => (arrow?.from === block && block !== next ? "current" : ""));
}

/**
 * @param {Replay} replay
 * @param {number} step
 * @param {Scene} scene
 */
function showGraph(replay, step, { listing, current, pointed, reveal, still }) {
  const { drawing, sheet, rows } = graphOf(listing);
  const { pane } = drawing;
  for (const other of pane.querySelectorAll(":scope > :not(.away)")) if (other !== sheet) other.classList.add("away");
  sheet.classList.remove("away");
  if (sheet.parentNode !== pane) pane.append(sheet);

  const [now, hover] = [replay.rowIndex(step), new Set(matchRows(listing, pointed))];
  const [target = -1] = still === "graph" ? [] : reveal === current ? [now] : reveal === pointed ? hover : [];
  if (target >= 0) {
    const { left, top, scale } = drawing.place();
    const [x, , width] = listing.graph.boxes[listing.rows[target].block].place.map((n) => n * scale);
    scrollToBand(pane, top + rows[target].top * scale, LINE_HEIGHT * scale);
    const inset = left + x - pane.scrollLeft;
    if (inset < 0 || inset + width > pane.clientWidth) pane.scrollLeft += inset - Math.max(pane.clientWidth - width, 0) / 2;
  }

  const [path, here] = [pathOf(replay.frame(step)), listing.rows[now].block];
  drawing.show(({ arrow, block, row }) => {
    const taken = block === here || (path.get(arrow ? edgeKey(arrow) : block) ?? Infinity) <= step;
    return classes({ taken, current: row === undefined ? block === here : row === now, pointed: row !== undefined && hover.has(row) });
  });
}
