// A picture that holds only the parts near its pane's window, since laying out text is slow.

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...present(children));
  return made;
}

/**
 * @typedef {object} Part
 * @property {number} top
 * @property {number} bottom
 * @property {string} className
 * @property {() => SVGElement} build
 * @property {Arrow} [arrow]
 * @property {number} [block]
 * @property {number} [row]
 */

/** A picture up to this height, in pixels, is held whole. */
const WHOLE_HEIGHT = 8000;

/** How far beyond each edge of the window a taller one is held. */
const SPARE_HEIGHT = 200;

/** How many parts of a layer are held that only pass through the window. Thousands of edges may. */
const MOST_PASSING = 60;

class Drawing {
  /**
   * @param {HTMLElement} pane
   * @param {Picture} picture
   * @param {Part[][]} layers lowest first
   */
  constructor(pane, { width, height }, layers) {
    this.pane = pane;
    this.height = height;
    this.layers = layers.map((parts) => ({ parts, group: shape("g", {}), held: /** @type {Map<Part, SVGElement>} */ (new Map()) }));
    this.svg = shape("svg", { class: "flow", width, height, viewBox: `0 0 ${width} ${height}` }, ...this.layers.map(({ group }) => group));
    /** @type {(part: Part) => string} */
    this.marks = () => "";
  }

  /** Returns where it starts in its pane's content, and how far it has been shrunk. */
  place() {
    const { pane } = this;
    const [frame, box] = [pane.getBoundingClientRect(), this.svg.getBoundingClientRect()];
    return { left: box.left - frame.left + pane.scrollLeft, top: box.top - frame.top + pane.scrollTop, scale: box.height / this.height };
  }

  /** @param {(part: Part) => string} marks the further classes of a part */
  show(marks) {
    this.marks = marks;
    this.pane.onscroll = this.height > WHOLE_HEIGHT ? () => this.paint() : null;
    this.paint();
  }

  /** @param {Part[]} parts */
  near(parts) {
    if (this.height <= WHOLE_HEIGHT) return parts;
    const { top, scale } = this.place();
    const from = (this.pane.scrollTop - top) / scale - SPARE_HEIGHT;
    const to = from + this.pane.clientHeight / scale + 2 * SPARE_HEIGHT;
    let passing = 0;
    return parts.filter((part) => part.top < to && part.bottom > from && (part.top > from || part.bottom < to || passing++ < MOST_PASSING));
  }

  paint() {
    const wanted = this.layers.map(({ parts }) => new Set(this.near(parts)));
    this.layers.forEach(({ group, held }, i) => {
      for (const [part, made] of held) if (!wanted[i].has(part) && held.delete(part)) made.remove();
      for (const part of wanted[i]) {
        const made = held.get(part) ?? group.appendChild(part.build());
        held.set(part, made);
        const className = `${part.className} ${this.marks(part)}`;
        if (made.getAttribute("class") !== className) made.setAttribute("class", className);
      }
    });
  }
}
