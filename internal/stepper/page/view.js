// What the page is showing, and how it is drawn.

/**
 * Unpacks gzipped JSON from base 64.
 * @param {string} packed
 */
function unpack(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

class View {
  /**
   * @param {Book} book
   * @param {SourceFile[]} files
   */
  constructor(book, files) {
    this.book = book;
    this.files = files;
    this.run = book.runs[0];
    /** @type {Map<Run, Replay>} */
    this.replays = new Map();
    /** @type {Replay | undefined} the last one that was shown */
    this.replay = undefined;
    this.step = 0;
    /** The step at which the frame stands that the panes show: step itself, unless another frame was chosen. */
    this.viewed = 0;
    /** @type {Spot} */
    this.pointed = {};
    /** @type {Set<string>} */
    this.breakpoints = new Set();
    const list = (/** @type {string} */ id) => new RowList(byId(id));
    this.lists = { source: list("source"), tokens: list("tokens"), tree: list("tree"), scopes: list("scopes"), bytecode: list("bytecode") };
  }

  /** The replay of the chosen version, if that has any steps. */
  get playing() {
    const replay = this.replays.get(this.run);
    return replay?.length ? replay : undefined;
  }

  /**
   * Shows a version at a step, or else at the same visit to the same line.
   * @param {Run} run
   * @param {number} [step]
   */
  async choose(run, step) {
    if (run.recording && !this.replays.has(run)) {
      const unpacked = new Replay(await unpack(run.recording));
      this.replays.set(run, unpacked);
      prepareGraphs(unpacked);
    }
    this.run = run;
    const { playing, replay } = this;
    if (!playing) return this.draw();
    this.replay = playing;
    this.go(step ?? (replay === playing ? this.step : replay ? counterpart(replay, this.step, playing) : 0));
  }

  /** @param {number} step */
  go(step) {
    if (!this.playing) return;
    this.viewed = this.step = Math.max(0, Math.min(step, this.playing.length - 1));
    this.pointed = {};
    this.draw();
  }

  draw() {
    const { playing: replay, run, step, viewed } = this;
    document.body.classList.toggle("idle", !replay);
    for (const button of byId("versions").children) button.ariaPressed = String(button.textContent === run.version);
    const banner = byId("sentence");
    if (!replay) {
      banner.className = "failing";
      refill(byId("counter"));
      return refill(banner, element("span", "", run.problem ?? word(run.action ? "sideEffect" : "noSteps", { action: word(run.action ?? "") })));
    }
    const slider = /** @type {HTMLInputElement} */ (byId("slider"));
    [slider.max, slider.value] = [String(replay.length), String(step + 1)];
    refill(byId("counter"), `${step + 1} / ${replay.length}`);

    const effect = replay.effect(step);
    const { ending, reason } = replay.data;
    const last = step === replay.length - 1 && element("strong", ending, word(ending, { reason: reasonInWords(reason) }));
    banner.className = classes({ failing: effect.raised || replay.exception(step) });
    refill(banner, element("span", "", ...sentence(this.book, replay, step, effect), " ", last));

    showCalls(replay, step, viewed, (other) => ((this.viewed = other), this.draw()));
    const stacks = viewed === step ? effect : replay.resting(viewed);
    showValues(stacks, viewed === step);
    showBlocks(replay.frame(viewed).listing, stacks, replay.exception(viewed) !== "");
    showVariables(replay, step, viewed);
    showOutput(replay, step);
    this.drawProgram("current");
  }

  /**
   * @param {"current" | "pointed" | "nothing"} reveal what to scroll to
   * @param {string} [still] the pane under the pointer
   */
  drawProgram(reveal, still = "") {
    const { playing: replay, viewed, pointed, breakpoints, lists } = this;
    if (!replay) return;
    const { listing } = replay.frame(viewed);
    const { version } = this.run;
    const file = this.files[listing.file];
    const current = spotOf(replay.row(viewed));
    /** @type {Scene} */
    const scene = { file, listing, version, current, pointed, still, breakpoints, reveal: { current, pointed, nothing: {} }[reveal] };
    refill(byId("file"), listing.file > 0 && (file.name.split(/[/\\]/).at(-1) ?? ""));
    refill(byId("function"), listing.name);
    const panes = {
      source: () => showSource(lists.source, scene),
      tokens: () => showOutline(lists.tokens, file.tokens, matchTokens, scene),
      tree: () => showOutline(lists.tree, file.tree, matchNode, scene),
      scopes: () => showOutline(lists.scopes, file.scopes?.[version], matchSymbol, scene),
      bytecode: () => showBytecode(lists.bytecode, scene),
      graph: () => showGraph(replay, viewed, scene),
    };
    for (const [id, show] of Object.entries(panes)) if (!sectionOf(id).hidden) show();
  }

  /**
   * Marks in every pane what is under the pointer in one.
   * @param {Spot} spot
   * @param {string} pane
   */
  point(spot, pane) {
    if (JSON.stringify(spot) === JSON.stringify(this.pointed)) return;
    this.pointed = spot;
    this.drawProgram(spot.at || spot.offset !== undefined ? "pointed" : "nothing", pane);
  }

  /** @param {string} key */
  toggleBreakpoint(key) {
    if (!this.breakpoints.delete(key)) this.breakpoints.add(key);
    this.drawProgram("nothing");
  }

  /**
   * @param {Replay} replay
   * @param {number} step
   */
  stopsAt(replay, step) {
    const { listing } = replay.frame(step);
    if (!this.breakpoints.size || replay.exception(step)) return false;
    const onLine = this.breakpoints.has(lineKey(listing, replay.line(step))) && startsLine(replay, step);
    return onLine || this.breakpoints.has(offsetKey(this.run.version, listing, replay.row(step).offset));
  }

  /** The part of an address that leads to this step. */
  get fragment() {
    return `#python=${this.run.version}&step=${this.step + 1}`;
  }
}

/** @param {string} id */
function sectionOf(id) {
  return /** @type {HTMLElement} */ (byId(id).parentElement);
}

/** @param {string} reason */
function reasonInWords(reason) {
  const [, count] = reason.match(/^stopped at the limit of (\d+) steps$/) ?? [];
  return count ? word("limit", { count: Number(count).toLocaleString("en") }) : reason;
}
