// The flow graph, with the path taken, and the arrows beside the listing. Both come drawn.

/** How far a graph may be shrunk to fit its pane. */
const LEAST_SCALE = 0.8;

/**
 * Makes an element of markup that pitu drew, in which the program's text is escaped.
 * @param {string} markup
 */
function picture(markup) {
  const holder = element("div", "");
  holder.innerHTML = markup;
  return /** @type {SVGSVGElement} */ (holder.firstElementChild);
}

/** A set of elements that have a class. Only those that change are touched. */
class Marks {
  /** @param {string} name */
  constructor(name) {
    this.name = name;
    /** @type {Set<Element | null | undefined>} */
    this.marked = new Set();
  }

  /** @param {Iterable<Element | null | undefined>} elements */
  set(elements) {
    const wanted = new Set(elements);
    for (const old of this.marked) if (!wanted.has(old)) old?.classList.remove(this.name);
    for (const fresh of wanted) if (!this.marked.has(fresh)) fresh?.classList.add(this.name);
    this.marked = wanted;
  }
}

/** The two drawings of a listing. */
class Drawings {
  /** @param {Listing} listing */
  constructor(listing) {
    this.arrows = picture(listing.arrows);
    this.graph = picture(listing.graph);
    this.graph.style.minWidth = `${this.graph.width.baseVal.value * LEAST_SCALE}px`;
    /** Once in the pane it stays, put away when another is shown, since laying out its text is slow. */
    this.sheet = element("div", "sheet", this.graph);
    this.blocks = [...this.graph.querySelectorAll(".block")];
    this.rows = [...this.graph.querySelectorAll("rect.row")];
    this.rows.forEach((row, i) => row.setAttribute("data-spot", JSON.stringify(spotOf(listing.rows[i]))));
    /** @type {Map<string, Element>} */
    this.edges = new Map();
    for (const edge of this.graph.querySelectorAll(".edge")) {
      this.edges.set(`${edge.getAttribute("data-edge")} ${edge.classList.contains("exception")}`, edge);
    }
    this.marks = { taken: new Marks("taken"), current: new Marks("current"), pointed: new Marks("pointed"), arrow: new Marks("current") };
  }

  /**
   * Returns the blocks and edges that a frame has been through, up to and with a step.
   * @param {Replay} replay
   * @param {number} step
   */
  path(replay, step) {
    /** @type {(Element | undefined)[]} */
    const taken = [this.blocks[0]];
    for (const { from, to, unwinding, step: first } of replay.frame(step).ways?.values() ?? []) {
      if (first > step) break;
      const edge = this.edges.get(`${from} ${to} ${unwinding}`);
      // From 3.12 a loop's end skips the END_FOR that it names, which may be a whole block.
      const detour = () => [this.edges.get(`${from} ${to - 1} false`), this.blocks[to - 1], this.edges.get(`${to - 1} ${to} false`)];
      taken.push(this.blocks[from], ...(edge ? [edge] : detour()));
    }
    return [...taken, this.blocks[replay.row(step).block]];
  }
}

/** @type {WeakMap<Listing, Drawings>} */
const drawings = new WeakMap();

/** @param {Listing} listing */
function drawingsOf(listing) {
  const found = drawings.get(listing) ?? new Drawings(listing);
  drawings.set(listing, found);
  return found;
}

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
    if ((room -= listing.rows.length) >= 0) pane.append(drawingsOf(listing).sheet);
  }
  pane.lastElementChild?.getBoundingClientRect();
}

/**
 * @param {HTMLElement} pane
 * @param {Listing} listing
 * @param {number} current the row whose arrow stands out
 */
function showArrows(pane, listing, current) {
  const { arrows, marks } = drawingsOf(listing);
  if (arrows.parentNode !== pane) {
    pane.querySelector("svg")?.remove();
    pane.append(arrows);
    pane.style.setProperty("--arrows", `${arrows.getAttribute("width")}px`);
  }
  marks.arrow.set([arrows.querySelector(`[data-row="${current}"]`)]);
}

/**
 * @param {Replay} replay
 * @param {number} step
 * @param {Scene} scene
 */
function showGraph(replay, step, { listing, current, pointed, reveal, still }) {
  const pane = byId("graph");
  const drawn = drawingsOf(listing);
  if (drawn.sheet.parentNode !== pane) pane.append(drawn.sheet);
  for (const sheet of pane.children) sheet.classList.toggle("away", sheet !== drawn.sheet);
  const now = drawn.rows[replay.rowIndex(step)];
  const hover = matchRows(listing, pointed).map((i) => drawn.rows[i]);
  drawn.marks.taken.set(drawn.path(replay, step));
  drawn.marks.current.set([now, now.parentElement]);
  drawn.marks.pointed.set(hover);

  const target = reveal === current ? now : reveal === pointed && hover[0];
  if (!target || still === "graph") return;
  const [frame, box] = [pane.getBoundingClientRect(), target.getBoundingClientRect()];
  scrollToBand(pane, box.top - frame.top + pane.scrollTop, box.height);
  if (box.left < frame.left || box.right > frame.right) pane.scrollLeft += box.left - frame.left - Math.max(frame.width - box.width, 0) / 2;
}
