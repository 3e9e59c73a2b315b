// Reads a recording. Any step's state is a few look-ups away, so nothing is replayed in order.

const STEP_WIDTH = 5;
const FRAME_WIDTH = 3;
const EXITS = /** @type {const} */ (["return", "yield", "escape"]);

/** @typedef {{from: number, to: number, unwinding: boolean, step: number}} Way an edge, and the first step that takes it */

/** One call of a function, from its first step to its last, however often it is suspended. */
class Frame {
  /**
   * @param {Listing} listing
   * @param {Variable[]} locals
   * @param {Variable[]} globals
   */
  constructor(listing, locals, globals) {
    this.listing = listing;
    this.locals = locals;
    this.globals = globals;
    /** @type {number[]} */
    this.steps = [];
    this.end = Infinity;
    /** @type {Map<number, Way> | undefined} the edges of the flow graph that it has taken */
    this.ways = undefined;
  }

  /**
   * Returns its last step that is not after a given one, or -1.
   * @param {number} step
   */
  latest(step) {
    return this.steps[countWhile(this.steps.length, (i) => this.steps[i] <= step) - 1] ?? -1;
  }
}

class Replay {
  /** @param {Recording} data */
  constructor(data) {
    this.data = data;
    this.length = data.steps.length / STEP_WIDTH;
    /** @type {Frame[]} */
    this.frames = [];
    for (let i = 0; i < data.frames.length; i += FRAME_WIDTH) {
      const [listing, locals, globals] = data.frames.slice(i, i + FRAME_WIDTH);
      this.frames.push(new Frame(data.listings[listing], data.namespaces[locals], data.namespaces[globals]));
    }
    /** The next and the previous step of the same frame, or -1. */
    this.after = new Int32Array(this.length).fill(-1);
    this.before = new Int32Array(this.length).fill(-1);
    for (let step = 0; step < this.length; step++) {
      const { steps } = this.frame(step);
      if (steps.length) this.link(steps[steps.length - 1], step);
      steps.push(step);
    }
    /** @type {Map<number, {kind: (typeof EXITS)[number], value: string}>} */
    this.exits = new Map();
    for (let i = 0; i < data.exits.length; i += 3) {
      const [step, kind, text] = data.exits.slice(i, i + 3);
      this.exits.set(step, { kind: EXITS[kind], value: data.texts[text] });
      if (EXITS[kind] !== "yield") this.frame(step).end = step;
    }
    this.resumable = this.frames.filter((frame) => frame.listing.resumable && frame.steps.length);
  }

  /**
   * Notes that a frame went from one step to the next.
   * @param {number} step
   * @param {number} next
   */
  link(step, next) {
    this.after[step] = next;
    this.before[next] = step;
    const [from, to] = [this.row(step).block, this.row(next).block];
    if (from === to && (this.rowIndex(next) >= this.rowIndex(step) || this.exception(next))) return;
    const frame = this.frame(step);
    const unwinding = this.exception(step) !== "";
    const key = 2 * (from * frame.listing.rows.length + to) + Number(unwinding);
    frame.ways ??= new Map();
    if (!frame.ways.has(key)) frame.ways.set(key, { from, to, unwinding, step });
  }

  /** @param {number} step */
  frame(step) {
    return this.frames[this.data.calls[2 * this.data.steps[step * STEP_WIDTH]]];
  }

  /**
   * Returns the step that called or resumed this step's frame, or -1.
   * @param {number} step
   */
  caller(step) {
    return this.data.calls[2 * this.data.steps[step * STEP_WIDTH] + 1];
  }

  /** @param {number} step */
  rowIndex(step) {
    return this.data.steps[step * STEP_WIDTH + 1];
  }

  /** @param {number} step */
  row(step) {
    return this.frame(step).listing.rows[this.rowIndex(step)];
  }

  /** @param {number} step */
  line(step) {
    return this.row(step).at?.[0] ?? 0;
  }

  /** @param {number} step */
  stack(step) {
    const { slots, texts } = this.data;
    /** @type {Slot[]} */
    const stack = [];
    for (let top = this.data.steps[step * STEP_WIDTH + 2]; top >= 0; top = slots[3 * top]) {
      stack.push({ text: texts[slots[3 * top + 1]], note: texts[slots[3 * top + 2]] });
    }
    return stack.reverse();
  }

  /** @param {number} step */
  blocks(step) {
    return this.data.blocks[this.data.steps[step * STEP_WIDTH + 3]];
  }

  /**
   * Returns the exception, if the step is an unwinding and not an instruction.
   * @param {number} step
   */
  exception(step) {
    return step < 0 ? "" : this.data.texts[this.data.steps[step * STEP_WIDTH + 4]];
  }

  /**
   * Returns the step and those that its callers are at, innermost first.
   * @param {number} step
   */
  chain(step) {
    const steps = [];
    for (; step >= 0; step = this.caller(step)) steps.push(step);
    return steps;
  }

  /**
   * Returns the last step of each generator that is suspended, newest first.
   * @param {number} step
   */
  suspended(step) {
    const running = new Set(this.chain(step).map((s) => this.frame(s)));
    return this.resumable
      .filter((frame) => frame.steps[0] < step && frame.end > step && !running.has(frame))
      .map((frame) => frame.latest(step))
      .filter((last) => this.exits.has(last))
      .reverse();
  }

  /**
   * Returns a variable's value once a step is done: "" if it is unbound.
   * @param {Variable} variable
   * @param {number} step
   */
  value({ history = [] }, step) {
    const count = countWhile(history.length / 2, (i) => history[2 * i] <= step);
    return count ? this.data.texts[history[2 * count - 1]] : "";
  }

  /**
   * Returns the scopes that a step searched for a name, and which of them had it.
   * @param {number} step
   */
  lookup(step) {
    const { lookup, name } = this.row(step);
    if (!lookup || this.exception(step)) return undefined;
    if (this.exception(this.after[step])) return { name, searched: lookup, found: undefined };
    const { locals, globals } = this.frame(step);
    /** @param {ScopeName} scope */
    const has = (scope) =>
      (scope === "global" ? globals : locals).some((v) => v.name === name && this.value(v, step - 1));
    const place = lookup.findIndex((scope, i) => i === lookup.length - 1 || has(scope));
    return { name, searched: lookup.slice(0, place + 1), found: lookup[place] };
  }

  /**
   * Compares a step's stacks with those of its frame's next step.
   * @param {number} step
   */
  effect(step) {
    const row = this.row(step);
    const exit = this.exits.get(step);
    const raised = exit || this.exception(step) ? "" : this.exception(this.after[step]);
    const next = exit || raised ? -1 : this.after[step];
    const stack = this.stack(step);
    const blocks = this.blocks(step);
    const ended = exit && exit.kind !== "yield";
    let kept = Math.max(0, stack.length - Math.max(row.operands, 0));
    let stackAfter = ended ? [] : stack.slice(0, kept);
    let blocksAfter = ended ? [] : blocks;
    if (next < 0 && !exit && !raised) [stackAfter, kept] = [stack, stack.length]; // the recording ends in it
    if (next >= 0) {
      stackAfter = this.stack(next);
      blocksAfter = this.blocks(next);
    }
    const caught = this.exception(step) && next >= 0 && blocks.findLast((b) => b.handler === this.row(next).offset);
    if (caught) kept = caught.level;
    else if (exit?.kind === "escape") kept = 0;
    else if (row.operands < 0) kept = sharedStart(stack, stackAfter, (a, b) => a.text === b.text);
    kept = Math.min(kept, stackAfter.length);
    const blocksKept = sharedStart(blocks, blocksAfter, (a, b) => a.type === b.type && a.handler === b.handler);
    return { row, exit, raised, next, stack, stackAfter, kept, blocks, blocksAfter, blocksKept };
  }

  /**
   * Is like effect, for a frame that waits at a step: it has called another, or is suspended.
   * @param {number} step
   */
  resting(step) {
    const effect = this.effect(step);
    const stack = effect.exit ? effect.stackAfter : effect.stack;
    const { blocks } = effect;
    return { ...effect, stack, stackAfter: stack, kept: stack.length, blocksAfter: blocks, blocksKept: blocks.length };
  }
}

/** @typedef {ReturnType<Replay["effect"]>} Effect */

/**
 * @template T
 * @param {T[]} one
 * @param {T[]} other
 * @param {(a: T, b: T) => boolean} same
 */
function sharedStart(one, other, same) {
  let count = 0;
  while (count < one.length && count < other.length && same(one[count], other[count])) count++;
  return count;
}
