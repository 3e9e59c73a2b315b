// Fills in a step's sentence with the values that it met.

/** @param {string | undefined} text */
function quoted(text) {
  return element("code", "", text ?? "?");
}

/** @param {Slot | undefined} slot */
function quotedSlot(slot) {
  return quoted(slot?.note ? `${slot.text} (${word(slot.note)})` : slot?.text);
}

/** @param {Slot[]} slots */
function quotedSlots(slots) {
  const shown = slots.length > 6 ? [...slots.slice(0, 5), { text: "…", note: "" }] : slots;
  const comma = language === "en" ? ", " : "、";
  return element("span", "", ...(shown.length ? shown.flatMap((slot) => [comma, quotedSlot(slot)]).slice(1) : ["∅"]));
}

/**
 * @param {string} template
 * @param {Record<string, Child>} values
 */
function phrase(template, values) {
  return template.split(/\{(\w+)\}/).map((part, i) => (i % 2 ? values[part] : part));
}

/**
 * @param {Book} book
 * @param {Replay} replay
 * @param {number} step
 * @param {Effect} effect
 * @returns {Child[]}
 */
function sentence(book, replay, step, effect) {
  const { row, exit, raised, next, stack, stackAfter, kept } = effect;
  const { listing } = replay.frame(step);
  const nextOffset = next < 0 ? "?" : String(replay.row(next).offset);
  const exception = replay.exception(step);
  if (exception) {
    const values = { exception: quoted(exception), function: quoted(listing.name), level: String(kept), next: nextOffset };
    return phrase(word(next < 0 ? "escaped" : "caught"), values);
  }

  const taken = stack.slice(kept);
  const [callee, ...args] = taken.filter((slot) => slot.text !== "NULL");
  const jumped = next >= 0 && replay.rowIndex(next) !== replay.rowIndex(step) + 1;
  const variants = [exit && ".exit", jumped && ".jump", !args.length && ".bare", ""];
  const key = row.sentence + variants.find((v) => typeof v === "string" && row.sentence + v in book.sentences);
  const enters = step + 1 < replay.length && replay.caller(step + 1) === step;
  let template = book.sentences[key][language];
  if (raised) template = word(replay.exception(replay.after[step] - 1) === raised ? "passed" : "raised");
  else if (next < 0 && !exit) template = word("unfinished");
  if (enters) template += word("enters");

  const top = stack.at(-1);
  const kind = top?.text.match(/^<([a-z]+)\w*iterator\b/)?.[1];
  const gap = language === "zh" && " ";
  const values = {
    ...Object.fromEntries([0, 1, 2, 3].map((i) => [i, quotedSlot(stack.at(-1 - i))])),
    result: quotedSlot(stackAfter.at(-1)),
    deep: quotedSlot(stackAfter.at(-(row.arg ?? 1))),
    taken: quotedSlots(taken),
    given: quotedSlots(stackAfter.slice(kept)),
    callee: quotedSlot(callee),
    args: quotedSlots(args),
    named: quotedSlots(args.slice(0, -1)),
    iterator: kind ? word("iterator", { kind }) : element("span", "", gap, quotedSlot(top), gap),
    name: quoted(row.name),
    value: quoted(exit?.value),
    exception: quoted(raised),
    function: enters && quoted(replay.frame(step + 1).listing.name),
    found: word(replay.lookup(step)?.found ?? ""),
    arg: String(row.arg),
    target: String(row.target),
    depth: String(stack.length),
    next: nextOffset,
  };
  return [element("code", "op", row.op), " ", ...phrase(template, values)];
}
