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
  fill(made, ...children);
  return made;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
function fill(parent, ...children) {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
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

/** A list that holds only the rows near its window, so that its length costs nothing. */
class RowList {
  /** @param {HTMLElement} pane */
  constructor(pane) {
    this.pane = pane;
    this.rows = element("div", "rows");
    this.count = 0;
    this.first = 0;
    /** @type {(index: number) => HTMLElement} */
    this.build = () => this.rows;
    pane.append(this.rows);
    pane.addEventListener("scroll", () => this.first !== this.firstWanted() && this.paint());
  }

  /**
   * @param {number} count
   * @param {(index: number) => HTMLElement} build
   * @param {number} reveal the row to scroll to, or -1
   */
  show(count, build, reveal) {
    this.count = count;
    this.build = build;
    this.rows.style.height = `${count * ROW}px`;
    if (reveal >= 0) scrollToBand(this.pane, reveal * ROW, ROW);
    this.paint();
  }

  firstWanted() {
    return Math.max(0, Math.floor(this.pane.scrollTop / ROW / 8) * 8 - 8);
  }

  paint() {
    this.first = this.firstWanted();
    const end = Math.min(this.count, this.first + Math.ceil(this.pane.clientHeight / ROW) + 24);
    const built = [];
    for (let index = this.first; index < end; index++) {
      built.push(this.build(index));
    }
    this.rows.style.paddingTop = `${this.first * ROW}px`;
    fill(this.rows, ...built);
  }
}
