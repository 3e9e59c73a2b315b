// Finds the step that each control leads to. A direction is 1 or -1.

/**
 * Returns the nearest step in a direction that passes a test, or else the last there is.
 * @param {Replay} replay
 * @param {number} from
 * @param {number} direction
 * @param {(step: number) => boolean} wanted
 */
function seek(replay, from, direction, wanted) {
  let step = from + direction;
  while (step > 0 && step < replay.length - 1 && !wanted(step)) step += direction;
  return step;
}

/**
 * Reports whether a step is its frame's first on a line, or the first of another turn of a loop.
 * @param {Replay} replay
 * @param {number} step
 */
function startsLine(replay, step) {
  const line = replay.line(step);
  let before = replay.before[step];
  while (before >= 0 && !replay.line(before)) before = replay.before[before];
  return line > 0 && (before < 0 || replay.line(before) !== line || replay.rowIndex(before) > replay.rowIndex(step));
}

/**
 * Moves within the frame, past whatever the step calls.
 * @param {Replay} replay
 * @param {number} step
 * @param {number} direction
 */
function stepOver(replay, step, direction) {
  const neighbour = (direction > 0 ? replay.after : replay.before)[step];
  const leaves = neighbour < 0 || replay.exits.has(Math.min(step, neighbour));
  return leaves ? step + direction : neighbour;
}

/**
 * Moves to the caller: to the call itself, or to what follows it.
 * @param {Replay} replay
 * @param {number} step
 * @param {number} direction
 */
function stepOut(replay, step, direction) {
  const caller = replay.caller(step);
  if (direction < 0) return Math.max(caller, 0);
  return caller >= 0 && replay.after[caller] >= 0 ? replay.after[caller] : replay.length - 1;
}

/**
 * Finds the step of another version's run that is the same visit to the same line.
 * @param {Replay} from
 * @param {number} step
 * @param {Replay} to
 */
function counterpart(from, step, to) {
  const line = from.line(step);
  const { file } = from.frame(step).listing;
  /** @param {Replay} replay */
  const visits = (replay) => {
    const found = [];
    for (let s = 0; s < replay.length; s++) {
      if (replay.line(s) === line && replay.frame(s).listing.file === file && startsLine(replay, s)) found.push(s);
    }
    return found;
  };
  const theirs = visits(to);
  const count = visits(from).filter((s) => s <= step).length;
  return theirs[Math.min(count, theirs.length) - 1] ?? 0;
}

/**
 * Finds the next step that runs what was clicked, going round from the end to the start, or -1.
 * @param {Replay} replay
 * @param {number} step
 * @param {Listing} shown
 * @param {Spot} spot
 */
function nextVisit(replay, step, shown, spot) {
  // Source may belong to any function of its file.
  const everywhere = spot.offset === undefined ? replay.data.listings.filter(({ file }) => file === shown.file) : [];
  let wanted = everywhere.flatMap(({ rows }) => rows.filter((row) => within(spot.at, row.at)));
  if (!wanted.length) wanted = matchRows(shown, spot).map((i) => shown.rows[i]);
  const rows = new Set(wanted);
  for (let i = 1; rows.size && i <= replay.length; i++) {
    if (rows.has(replay.row((step + i) % replay.length))) return (step + i) % replay.length;
  }
  return -1;
}
