// The lower panes: the three stacks, the variables and the output.

/** How many entries a pane shows before it only counts the rest. */
const MOST_SHOWN = 40;

/** @param {string} key */
function remark(key) {
  return element("p", "remark", word(key));
}

/** @param {number} total */
function remainder(total) {
  return total > MOST_SHOWN && element("p", "remark", word("more", { count: total - MOST_SHOWN }));
}

/**
 * @param {Replay} replay
 * @param {number} step
 * @param {number} viewed the step of the frame that the other panes show
 * @param {(step: number) => void} view
 */
function showCalls(replay, step, viewed, view) {
  /** @param {number} s */
  const card = (s) => {
    const exception = replay.exception(s);
    const line = replay.line(s);
    const place = `${line ? word("atLine", { line }) : ""} @${replay.row(s).offset}`;
    const made = element(
      "button",
      classes({ card: true, current: s === viewed, failing: exception }),
      element("b", "", replay.frame(s).listing.name),
      element("small", "", place),
      exception && element("span", "exception", `↯ ${exception}`),
    );
    made.onclick = () => view(s);
    return made;
  };
  const chain = replay.chain(step);
  const suspended = replay.suspended(step);
  refill(
    byId("calls"),
    element("div", "running", ...chain.slice(0, MOST_SHOWN).map(card), remainder(chain.length)),
    suspended.length > 0 &&
      element(
        "div",
        "suspended",
        element("h3", "", word("suspended")),
        ...suspended.slice(0, MOST_SHOWN).map(card),
        remainder(suspended.length),
      ),
  );
}

/**
 * @param {Effect} effect
 * @param {boolean} moving whether there is an "after" to show
 */
function showValues({ stack, stackAfter, kept }, moving) {
  /**
   * @param {Slot | undefined} slot
   * @param {string} change
   */
  const cell = (slot, change) => {
    if (!slot) return element("div", "");
    const made = element(
      "div",
      `slot ${change} ${slot.text === "NULL" ? "null" : ""}`,
      element("span", "text", slot.text),
      slot.note && element("em", "", word(slot.note)),
    );
    made.title = slot.text;
    return made;
  };
  const height = Math.max(stack.length, stackAfter.length);
  /** @type {Child[]} */
  const cells = [];
  for (let i = height - 1; i >= Math.max(0, height - MOST_SHOWN); i--) {
    const changed = i >= kept;
    cells.push(element("small", "", String(i + 1)), cell(stack[i], changed ? "popped" : ""), moving && cell(stackAfter[i], changed ? "pushed" : ""));
  }
  /**
   * @param {string} key
   * @param {Slot[]} slots
   */
  const foot = (key, slots) => element("div", "foot", word(key), !slots.length && ` · ${word("empty")}`);
  const feet = moving ? [foot("before", stack), foot("after", stackAfter)] : [foot("waiting", stack)];
  refill(byId("values"), element("div", classes({ pile: true, resting: !moving }), ...cells, element("small", ""), ...feet));
}

/**
 * @param {Listing} listing
 * @param {Effect} effect
 * @param {boolean} unwinding
 */
function showBlocks(listing, { row, blocks, blocksAfter, blocksKept }, unwinding) {
  const [start, end] = coverOf(listing, row.offset) ?? [];
  /**
   * @param {Block} block
   * @param {string} change
   */
  const card = ({ type, handler, level }, change) =>
    element(
      "div",
      `card block ${change}`,
      element("b", "", end ? word("covers", { start: start ?? 0, end: listing.rows[rowsBefore(listing.rows, end) - 1].offset }) : type),
      change && element("em", "", word(change)),
      element("small", "", [handler >= 0 && word("handler", { handler }), word("level", { level })].filter(Boolean).join(" · ")),
    );
  byId("blocks-title").textContent = word(listing.hasTable ? "table" : "blocks");
  const cards = listing.hasTable
    ? blocks.map((block) => card(block, ""))
    : [
        ...blocks.map((block, i) => card(block, i < blocksKept ? "" : "popped")),
        ...blocksAfter.slice(blocksKept).map((block) => card(block, "pushed")),
      ];
  if (listing.hasTable && unwinding) cards[0]?.classList.add("failing");
  const none = !cards.length && remark(listing.hasTable ? "uncovered" : "empty");
  refill(byId("blocks"), element("div", "heap", ...cards.reverse(), none));
}

/**
 * @param {Replay} replay
 * @param {number} step the moment
 * @param {number} viewed the step of the frame to show
 */
function showVariables(replay, step, viewed) {
  const { locals, globals } = replay.frame(viewed);
  const lookup = viewed === step ? replay.lookup(step) : undefined;
  /** @type {Record<ScopeName, Variable[]>} */
  const scopes = {
    local: locals.filter((v) => v.kind === "local" || v.kind === "cell"),
    enclosing: locals.filter((v) => v.kind === "enclosing"),
    global: globals,
    builtin: [],
  };
  /**
   * @param {string} name
   * @param {string} value
   * @param {string} state
   * @param {Child} [extra]
   */
  const entry = (name, value, state, extra) =>
    element("div", `variable ${state}`, element("b", "", name), element("i", "", value && "="), element("span", value ? "" : "null", value || word("unbound"), extra));

  const sections = [];
  /** @type {Child[]} */
  const way = [];
  for (const scope of /** @type {ScopeName[]} */ (Object.keys(scopes))) {
    const searched = lookup?.searched.includes(scope);
    const found = lookup?.found === scope;
    way.push(way.length > 0 && "›", element("span", classes({ found, missed: searched && !found }), word(scope), searched && (found ? " ✓" : " ✗")));
    const entries = [];
    for (const variable of scopes[scope]) {
      const value = replay.value(variable, step);
      const former = replay.value(variable, step - 1);
      const sought = searched && variable.name === lookup?.name;
      const changed = value !== former;
      const dull = variable.preset ? value === replay.value(variable, variable.history?.[0] ?? 0) : !value && !variable.declared;
      if (!sought && !changed && dull) continue;
      const extra = changed && former ? element("del", "", former) : variable.kind === "cell" && element("em", "", word("cell"));
      if (entries.length < 5 * MOST_SHOWN || sought || changed) {
        entries.push(entry(variable.name, value, classes({ changed, sought }), extra));
      }
    }
    if (found && scope === "builtin") {
      const { stackAfter, kept } = replay.effect(step);
      entries.push(entry(lookup.name ?? "", stackAfter.slice(kept).find((slot) => slot.text !== "NULL")?.text ?? "…", "sought"));
    }
    if (entries.length) sections.push(element("div", `scope ${scope}`, element("h3", "", word(scope)), element("div", "", ...entries)));
  }
  refill(byId("lookup"), ...way);
  const pane = byId("variables");
  refill(pane, ...sections, !sections.length && remark("empty"));
  const marked = pane.querySelector(".changed, .sought");
  if (marked instanceof HTMLElement) scrollToBand(pane, marked.offsetTop, marked.offsetHeight);
}

/** How much of the end of the output is shown, in characters. */
const OUTPUT_SHOWN = 8000;

/**
 * @param {Replay} replay
 * @param {number} step
 */
function showOutput(replay, step) {
  const { output } = replay.data;
  const pieces = [];
  let i = countWhile(output.length, (k) => output[k].step <= step);
  for (let room = OUTPUT_SHOWN; i > 0 && room > 0 && pieces.length < 5 * MOST_SHOWN; ) {
    const { step: when, stream, text } = output[--i];
    const style = classes({ typed: stream === 0, error: stream === 2, fresh: when === step });
    pieces.push(stream < 0 ? remark("cut") : element("span", style, text.length > room && "…", text.slice(-room)));
    room -= text.length;
  }
  const pane = byId("output");
  refill(pane, i > 0 && "…\n", ...pieces.reverse());
  pane.scrollTop = pane.scrollHeight;
}
