// Small tools for building the page. A program's text only ever becomes a text node.

/** @typedef {Node | string | false | undefined} Child */

/**
 * @param {string} tag
 * @param {string} className
 * @param {Child[]} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...present(children));
  return made;
}

/** @param {Child[]} children */
function present(children) {
  return children.filter((child) => child !== false && child !== undefined);
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
function fill(parent, ...children) {
  parent.replaceChildren(...present(children));
}

/**
 * Is like fill, but keeps each old node that can stand for the new one, and so its style and layout.
 * Of an element's attributes it carries over the class, the title and the click handler.
 * @param {Element} parent
 * @param {Child[]} children
 */
function refill(parent, ...children) {
  const nodes = present(children).map((child) => (typeof child === "string" ? new Text(child) : child));
  nodes.forEach((node, i) => {
    const old = parent.childNodes[i];
    if (old instanceof Text && node instanceof Text) {
      if (old.data !== node.data) old.data = node.data;
    } else if (old instanceof HTMLElement && node instanceof HTMLElement && old.tagName === node.tagName) {
      if (old.className !== node.className) old.className = node.className;
      if (old.title !== node.title) old.title = node.title;
      old.onclick = node.onclick;
      refill(old, ...node.childNodes);
    } else if (old) old.replaceWith(node);
    else parent.append(node);
  });
  while (parent.childNodes.length > nodes.length) parent.lastChild?.remove();
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Joins the names whose conditions hold.
 * @param {Record<string, unknown>} conditions
 */
function classes(conditions) {
  return Object.keys(conditions).filter((name) => conditions[name]).join(" ");
}

/**
 * Counts the leading indexes below length that pass a test which, once failed, stays failed.
 * @param {number} length
 * @param {(index: number) => boolean} passes
 */
function countWhile(length, passes) {
  let low = 0;
  for (let high = length; low < high; ) {
    const middle = (low + high) >> 1;
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => unknown} passes
 */
function indexesOf(items, passes) {
  const found = [];
  for (let i = 0; i < items.length; i++) if (passes(items[i])) found.push(i);
  return found;
}

/**
 * Scrolls a pane, and never the page, until a band of its content is well inside it.
 * @param {HTMLElement} pane
 * @param {number} top
 * @param {number} height
 */
function scrollToBand(pane, top, height) {
  const margin = Math.min(40, pane.clientHeight / 5);
  if (top < pane.scrollTop + margin || top + height > pane.scrollTop + pane.clientHeight - margin) {
    pane.scrollTop = top + height / 2 - pane.clientHeight / 2;
  }
}

/** The height of a RowList's row in pixels, as --row in the style sheet and rowHeight in describe.go. */
const ROW = 22;

/** How many rows a RowList holds beyond each edge of its window, at least. */
const SPARE_ROWS = 3;

/**
 * What a RowList shows. A row is made again only when the subject, the language or its own state changes.
 * @typedef {object} Rows
 * @property {object} subject
 * @property {number} count
 * @property {(index: number) => unknown[]} state
 * @property {(index: number) => HTMLElement} build
 */

/** A list that holds only the rows near its window, so that its length costs nothing. */
class RowList {
  /** @param {HTMLElement} pane */
  constructor(pane) {
    this.pane = pane;
    this.holder = element("div", "rows");
    this.first = 0;
    /** @type {Rows | undefined} */
    this.rows = undefined;
    /** @type {Map<string, HTMLElement>} */
    this.built = new Map();
    pane.append(this.holder);
    pane.addEventListener("scroll", () => this.first !== this.firstWanted() && this.paint());
  }

  /**
   * @param {Rows} rows
   * @param {number} reveal the row to scroll to, or -1
   */
  show(rows, reveal) {
    if (rows.subject !== this.rows?.subject) this.built.clear();
    this.rows = rows;
    this.holder.style.height = `${rows.count * ROW}px`;
    if (reveal >= 0) scrollToBand(this.pane, reveal * ROW, ROW);
    this.paint();
  }

  firstWanted() {
    return Math.max(0, Math.floor(this.pane.scrollTop / ROW) - SPARE_ROWS);
  }

  paint() {
    const { rows, holder, built: former } = this;
    if (!rows) return;
    this.first = this.firstWanted();
    this.built = new Map();
    const end = Math.min(rows.count, this.first + Math.ceil(this.pane.clientHeight / ROW) + 2 * SPARE_ROWS + 1);
    for (let index = this.first; index < end; index++) {
      const key = String([index, language, rows.state(index)]);
      this.built.set(key, former.get(key) ?? rows.build(index));
    }
    holder.style.paddingTop = `${this.first * ROW}px`;
    // A row that stays where it is keeps its style and its layout.
    const wanted = [...this.built.values()];
    for (const row of [...holder.children]) if (!wanted.some((kept) => kept === row)) row.remove();
    wanted.forEach((row, i) => holder.children[i] === row || holder.insertBefore(row, holder.children[i] ?? null));
  }
}
