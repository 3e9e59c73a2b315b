// The upper panes: the program as source, tokens, tree, scopes and bytecode.

/**
 * Reports whether inner lies within outer. Without columns, lines decide.
 * @param {Extent | undefined} outer
 * @param {Extent | undefined} inner
 */
function within(outer, inner) {
  if (!outer || !inner) return false;
  if (outer[1] < 0 || inner[1] < 0) return outer[0] <= inner[0] && inner[0] <= outer[2];
  const startsInside = outer[0] < inner[0] || (outer[0] === inner[0] && outer[1] <= inner[1]);
  return startsInside && (inner[2] < outer[2] || (inner[2] === outer[2] && inner[3] <= outer[3]));
}

/**
 * Returns the columns of a line that an extent covers.
 * @param {Extent | undefined} at
 * @param {number} line
 * @param {string} text
 */
function columnsOn(at, line, text) {
  if (!at || line < at[0] || line > at[2]) return [0, 0];
  const indent = text.length - text.trimStart().length;
  return [line === at[0] && at[1] >= 0 ? at[1] : indent, line === at[2] && at[3] >= 0 ? at[3] : text.length];
}

/**
 * Returns the tokens that touch a line.
 * @param {SourceFile} file
 * @param {number} line
 */
function tokensOn({ tokens = [] }, line) {
  const first = countWhile(tokens.length, (i) => (tokens[i].at?.[2] ?? 0) < line);
  return tokens.slice(first, countWhile(tokens.length, (i) => (tokens[i].at?.[0] ?? 0) <= line));
}

/**
 * What the panes are to show.
 * @typedef {object} Scene
 * @property {SourceFile} file
 * @property {Listing} listing
 * @property {string} version
 * @property {Spot} current
 * @property {Spot} pointed
 * @property {Spot} reveal what to scroll to
 * @property {string} still the pane under the pointer, which must not scroll
 * @property {Set<string>} breakpoints
 */

/** @param {Row} row */
function spotOf({ at, name, offset }) {
  return /** @type {Spot} */ ({ at, name, offset });
}

/**
 * @param {Row[]} rows
 * @param {number} offset
 */
function rowsBefore(rows, offset) {
  return countWhile(rows.length, (i) => rows[i].offset < offset);
}

/**
 * Returns the entry of the exception table that covers an offset.
 * @param {Listing} listing
 * @param {number} offset
 */
function coverOf({ table }, offset) {
  return table?.find(([start, end]) => start <= offset && offset < end);
}

/**
 * Makes the number at the start of a row, a click on which sets a breakpoint.
 * @param {number} number
 * @param {string} key
 * @param {Set<string>} breakpoints
 */
function gutter(number, key, breakpoints) {
  const made = element("span", classes({ gutter: true, stop: breakpoints.has(key) }), String(number));
  made.dataset.breakpoint = key;
  return made;
}

/** @type {Rows} */
const NO_SOURCE = { subject: {}, count: 1, state: () => [], build: () => remark("noSource") };

/** How much of a very long line is drawn. */
const WIDEST_LINE = 1000;

/**
 * @param {RowList} list
 * @param {Scene} scene
 */
function showSource(list, { file, listing, current, pointed, reveal, still, breakpoints }) {
  const { lines } = file;
  if (!lines) return list.show(NO_SOURCE, 0);
  const named = pointed.at ? undefined : pointed.name;
  /** @param {number} index */
  const state = (index) => {
    const line = index + 1;
    const marks = [current, pointed].map((spot) => columnsOn(spot.at, line, lines[index]));
    return [marks, named, current.at?.[0] === line, breakpoints.has(lineKey(listing, line))];
  };
  /** @param {number} index */
  const build = (index) => {
    const line = index + 1;
    const text = lines[index].slice(0, WIDEST_LINE);
    const [now, hover] = [current, pointed].map((spot) => columnsOn(spot.at, line, text));
    const tokens = tokensOn(file, line).slice(0, WIDEST_LINE).map((token) => ({ token, span: columnsOn(token.at, line, text) }));
    const cuts = [...new Set([0, text.length, ...now, ...hover, ...tokens.flatMap(({ span }) => span)])].sort((a, b) => a - b);
    const pieces = cuts.slice(1).map((end, i) => {
      /** @param {number[]} span */
      const inside = (span) => span[0] <= cuts[i] && end <= span[1];
      const token = tokens.find(({ span }) => inside(span))?.token;
      const style = classes({ now: inside(now), pointed: inside(hover) || (named && token?.detail === named), [`t-${token?.lead}`]: token?.lead });
      const piece = element("span", style, text.slice(cuts[i], end));
      if (token?.detail) piece.dataset.spot = JSON.stringify({ at: token.at, name: token.detail });
      return piece;
    });
    return element("div", classes({ row: true, current: current.at?.[0] === line }), gutter(line, lineKey(listing, line), breakpoints), ...pieces);
  };
  list.show({ subject: file, count: lines.length, state, build }, still === "source" ? -1 : (reveal.at?.[0] ?? 0) - 1);
  const marked = reveal === current && still !== "source" && list.pane.querySelector(".now");
  if (marked instanceof HTMLElement) list.pane.scrollLeft = marked.offsetLeft > list.pane.clientWidth - 60 ? marked.offsetLeft - list.pane.clientWidth / 2 : 0;
}

/** @typedef {(items: Item[], spot: Spot, listing: Listing) => number[]} Matcher the items that stand for a spot */

/** @type {Matcher} */
function matchTokens(items, { at }) {
  if (!at) return [];
  const found = [];
  for (let i = countWhile(items.length, (k) => (items[k].at?.[0] ?? 0) < at[0]); (items[i]?.at?.[0] ?? Infinity) <= at[2]; i++) {
    if (items[i].detail && within(at, items[i].at)) found.push(i);
  }
  return found;
}

/** @type {Matcher} */
function matchNode(items, { at }) {
  if (!at) return [];
  // Nodes come parent first: the last around some columns is the innermost, and the first on a line the outermost.
  const index = at[1] < 0 ? items.findIndex((item) => item.at?.[0] === at[0]) : items.findLastIndex((item) => within(item.at, at));
  return index < 0 ? [] : [index];
}

/** @type {Matcher} */
function matchSymbol(items, { at, name }, listing) {
  if (!at) return name ? indexesOf(items, (item) => !item.lead && item.label === name) : [];
  const around = indexesOf(items, (item) => item.lead && (!item.at || within(item.at, at))).reverse();
  const ownName = listing.name.split(".").at(-1);
  const own = around.filter((i) => items[i].label === ownName);
  for (const scope of [...own, ...around]) {
    for (let i = scope + 1; i < items.length && !items[i].lead; i++) if (items[i].label === name) return [i];
  }
  return [...own, ...around].slice(0, 1);
}

/**
 * @param {RowList} list
 * @param {Item[] | undefined} items
 * @param {Matcher} match
 * @param {Scene} scene
 */
function showOutline(list, items, match, { listing, current, pointed, reveal, still }) {
  if (!items) return list.show(NO_SOURCE, 0);
  const [now, hover] = [current, pointed].map((spot) => new Set(match(items, spot, listing)));
  const isTokens = match === matchTokens;
  /** @param {number} index */
  const build = (index) => {
    const { depth = 0, lead, label, detail, hint = "", at } = items[index];
    const row = element(
      "div",
      classes({ row: true, current: now.has(index), pointed: hover.has(index) }),
      !isTokens && lead && element("i", "", match === matchSymbol ? word(lead) : lead),
      element("b", "", label),
      detail && element("span", isTokens ? `t-${lead}` : "", match === matchSymbol ? word(detail) : detail),
      !lead && language === "en" && hint && element("small", "", hint),
    );
    row.title = hint;
    row.style.paddingLeft = `${10 + 10 * Math.min(depth, 40)}px`;
    row.dataset.spot = JSON.stringify({ at, name: isTokens ? detail : at ? detail?.split(" ")[0] : label });
    return row;
  };
  const [first = -1] = reveal === current ? now : reveal === pointed ? hover : [];
  list.show({ subject: items, count: items.length, state: (index) => [now.has(index), hover.has(index)], build }, still === list.pane.id ? -1 : first);
}

/**
 * Returns the rows of a listing that stand for a spot.
 * @param {Listing} listing
 * @param {Spot} spot
 */
function matchRows({ rows }, { at, name, offset }) {
  /** @param {(row: Row) => boolean} test */
  const where = (test) => indexesOf(rows, test);
  if (offset !== undefined) return [rowsBefore(rows, offset)].filter((i) => rows[i]?.offset === offset);
  if (!at) return name ? where((row) => row.name === name && /_(FAST|NAME|GLOBAL|DEREF)/.test(row.op)) : [];
  const inside = where((row) => within(at, row.at));
  if (inside.length) return inside;
  // An operator or a bracket has no instruction of its own: take those of the least expression around it.
  let least = /** @type {Extent | undefined} */ (undefined);
  for (const row of rows) if (within(row.at, at) && (!least || within(least, row.at))) least = row.at;
  return least ? where((row) => String(row.at) === String(least)) : [];
}

/**
 * @param {Listing} listing
 * @param {number} line
 */
function lineKey(listing, line) {
  return `${listing.file}:${line}`;
}

/**
 * @param {string} version
 * @param {Listing} listing
 * @param {number} offset
 */
function offsetKey(version, listing, offset) {
  return `${version}:${listing.file}:${listing.line}:${listing.name}@${offset}`;
}

/**
 * @param {RowList} list
 * @param {Scene} scene
 */
function showBytecode(list, { listing, version, current, pointed, reveal, still, breakpoints }) {
  const { rows } = listing;
  const [now] = current.offset === undefined ? [-1] : matchRows(listing, current);
  const hover = new Set(matchRows(listing, pointed));
  const [start = 0, end = 0, handler = -1] = coverOf(listing, current.offset ?? -1) ?? [];
  /** @param {number} index */
  const build = (index) => {
    const { offset, op, shown, at } = rows[index];
    const newLine = at && at[0] !== rows[index - 1]?.at?.[0];
    const guarded = start <= offset && offset < end;
    const row = element(
      "div",
      classes({ row: true, current: index === now, pointed: hover.has(index), fresh: newLine && index, guarded, handler: offset === handler }),
      element("span", "line", newLine && String(at[0])),
      gutter(offset, offsetKey(version, listing, offset), breakpoints),
      element("b", "", op),
      shown,
    );
    row.dataset.spot = JSON.stringify(spotOf(rows[index]));
    return row;
  };
  /** @param {number} index */
  const state = (index) => [index === now, hover.has(index), start, end, breakpoints.has(offsetKey(version, listing, rows[index].offset))];
  const [first = -1] = reveal === current ? [now] : reveal === pointed ? hover : [];
  list.show({ subject: listing, count: rows.length, state, build }, still === "bytecode" ? -1 : first);
  showJumps(listing, now);
}
