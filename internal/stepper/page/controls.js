// Buttons, keys, the pointer and the address: all that changes the view.

/** The panes that can be hidden, in the order of their keys. */
const PANES = ["source", "tokens", "tree", "scopes", "bytecode", "graph"];

/** Milliseconds for each step while playing. */
const PLAY_PAUSE = 900;

/** @typedef {{name: string, key: string, act: () => void}} Command the name is a word */

/**
 * @param {View} view
 * @returns {Command[]}
 */
function commands(view) {
  let timer = 0;
  const pause = () => {
    clearInterval(timer);
    timer = 0;
    byId("play").ariaPressed = "false";
  };
  /**
   * @param {string} name
   * @param {string} key
   * @param {(replay: Replay, step: number) => number} to
   * @returns {Command}
   */
  const move = (name, key, to) => ({ name, key, act: () => (pause(), view.playing && view.go(to(view.playing, view.step))) });
  /** @type {(direction: number) => (replay: Replay, step: number) => number} */
  const byLine = (direction) => (replay, step) => seek(replay, step, direction, (s) => startsLine(replay, s));
  /** @type {typeof byLine} */
  const toBreakpoint = (direction) => (replay, step) => seek(replay, step, direction, (s) => view.stopsAt(replay, s));
  const play = () => {
    if (timer) return pause();
    byId("play").ariaPressed = "true";
    timer = setInterval(() => {
      view.go(view.step + 1);
      const { playing, step } = view;
      if (!playing || step === playing.length - 1 || view.stopsAt(playing, step)) pause();
    }, PLAY_PAUSE);
  };
  const breakHere = () => view.playing && view.toggleBreakpoint(lineKey(view.playing.frame(view.viewed).listing, view.playing.line(view.viewed)));
  const { runs } = view.book;
  return [
    move("forward", "ArrowRight", (_, step) => step + 1),
    move("back", "ArrowLeft", (_, step) => step - 1),
    move("line", "ArrowDown", byLine(1)),
    move("lineBack", "ArrowUp", byLine(-1)),
    move("over", "o", (replay, step) => stepOver(replay, step, 1)),
    move("overBack", "O", (replay, step) => stepOver(replay, step, -1)),
    move("out", "u", (replay, step) => stepOut(replay, step, 1)),
    move("outBack", "U", (replay, step) => stepOut(replay, step, -1)),
    move("run", "c", toBreakpoint(1)),
    move("runBack", "C", toBreakpoint(-1)),
    move("first", "Home", () => 0),
    move("last", "End", (replay) => replay.length),
    { name: "play", key: "p", act: play },
    { name: "breakpoint", key: "b", act: breakHere },
    { name: "version", key: "v", act: () => view.choose(runs[(runs.indexOf(view.run) + 1) % runs.length]) },
    { name: "language", key: "l", act: () => (speak(language === "en" ? "zh" : "en"), view.draw()) },
    { name: "theme", key: "t", act: () => setTheme(document.documentElement.dataset.theme !== "dark") },
    { name: "link", key: "k", act: () => copyLink(view) },
    { name: "help", key: "?", act: () => /** @type {HTMLDialogElement} */ (byId("keys")).showModal() },
  ];
}

/** @param {boolean} dark */
function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
}

/** @param {Language} wanted */
function speak(wanted) {
  document.documentElement.lang = language = wanted;
  for (const labelled of document.querySelectorAll("[data-word]")) fill(labelled, word(labelled.getAttribute("data-word") ?? ""));
  for (const titled of document.querySelectorAll("[data-tip]")) {
    const [name, key] = (titled.getAttribute("data-tip") ?? "").split(" ");
    titled.setAttribute("title", `${word(name)} (${key})`);
    titled.ariaLabel = word(name);
  }
}

/** @param {View} view */
async function copyLink(view) {
  const link = location.href.split("#")[0] + view.fragment;
  try {
    await navigator.clipboard.writeText(link);
    fill(byId("link"), word("copied"));
    setTimeout(() => speak(language), 1500);
  } catch {
    prompt(word("link"), link); // a frame may not use the clipboard
  }
}

/**
 * @param {string} name
 * @param {string} [tag]
 */
function worded(name, tag = "span") {
  const made = element(tag, "");
  made.dataset.word = name;
  return made;
}

/** @param {string} key */
function keyName(key) {
  return { ArrowRight: "→", ArrowLeft: "←", ArrowDown: "↓", ArrowUp: "↑" }[key] ?? key.replace(/^[A-Z]$/, "Shift+$&").replace(/^[a-z]$/, key.toUpperCase());
}

/** The buttons' pictures, as paths in a square of 12. */
const ICONS = {
  first: "M2 2v8M10 2L5 6l5 4",
  last: "M10 2v8M2 2l5 4-5 4",
  left: "M8 2L3 6l5 4",
  right: "M4 2l5 4-5 4",
  play: "M3 2l7 4-7 4z",
  theme: "M6 1a5 5 0 1 0 5 5a4 4 0 0 1-5-5z",
};

/** @param {keyof typeof ICONS} name */
function icon(name) {
  return shape("svg", { class: "icon", viewBox: "0 0 12 12", "aria-hidden": "true" }, shape("path", { d: ICONS[name] }));
}

/**
 * @param {View} view
 * @param {Command[]} all
 */
function addButtons(view, all) {
  /**
   * @param {string} name
   * @param {Child[]} face
   */
  const button = (name, ...face) => {
    const { key, act } = /** @type {Command} */ (all.find((command) => command.name === name));
    const made = element("button", "", ...(face.length ? face : [worded(name)]));
    [made.id, made.dataset.tip, made.onclick] = [name, `${name} ${keyName(key)}`, act];
    return made;
  };
  const pair = (/** @type {string} */ name) => element("div", "group", button(`${name}Back`, icon("left")), button(name, worded(name), icon("right")));
  const steps = [button("first", icon("first")), button("back", icon("left"), worded("back")), button("forward", worded("forward"), icon("right"))];
  fill(byId("moves"), element("div", "group main", ...steps, button("last", icon("last")), button("play", icon("play"))), ...["line", "over", "out", "run"].map(pair));
  // In the editor's frame the page has no address to link to.
  fill(byId("settings"), location.protocol !== "about:" && button("link"), button("language"), button("theme", icon("theme")), button("help", "?"));

  for (const run of view.book.runs) {
    const made = element("button", classes({ missing: !run.recording }), run.version);
    [made.title, made.onclick] = [`Python ${run.version}`, () => view.choose(run)];
    byId("versions").append(made);
  }
  const rows = [...all.map(({ name, key }) => [keyName(key), name]), [`1–${PANES.length}`, "panes"]];
  const close = worded("close", "button");
  close.onclick = () => /** @type {HTMLDialogElement} */ (byId("keys")).close();
  fill(byId("keys"), worded("help", "h2"), element("dl", "", ...rows.flatMap(([key, name]) => [element("dt", "", key), worded(name, "dd")])), worded("pointing", "p"), close);
}

/**
 * Adds a button for each pane, and returns their commands.
 * @param {View} view
 * @param {string[]} shown
 * @returns {Command[]}
 */
function addToggles(view, shown) {
  return PANES.map((name, i) => {
    const made = worded(name, "button");
    /** @param {boolean} visible */
    const set = (visible) => ((sectionOf(name).hidden = !visible), (made.ariaPressed = String(visible)));
    const act = () => (set(Boolean(sectionOf(name).hidden)), view.drawProgram("current"));
    [made.dataset.tip, made.onclick] = [`${name} ${i + 1}`, act];
    set(shown.includes(name));
    byId("toggles").append(made);
    return { name, key: String(i + 1), act };
  });
}

/** @param {View} view */
function followPointer(view) {
  /** @type {(event: Event) => Spot} */
  const spotUnder = ({ target }) => JSON.parse(/** @type {Element} */ (target).closest("[data-spot]")?.getAttribute("data-spot") ?? "{}");
  for (const id of PANES) {
    const pane = byId(id);
    // A pointer that rests on a pane must not take over as the steps scroll by under it.
    pane.onpointermove = (event) => event.pointerType === "mouse" && (event.movementX || event.movementY) && view.point(spotUnder(event), id);
    pane.onpointerleave = (event) => event.pointerType === "mouse" && ((view.pointed = {}), view.drawProgram("current", id));
    pane.onclick = (event) => {
      const key = /** @type {Element} */ (event.target).getAttribute("data-breakpoint");
      if (key) return view.toggleBreakpoint(key);
      if (!view.playing || !getSelection()?.isCollapsed) return;
      const spot = spotUnder(event);
      const step = nextVisit(view.playing, view.step, view.playing.frame(view.viewed).listing, spot);
      if (step >= 0) view.go(step);
      else view.point(spot, id);
    };
  }
}

async function start() {
  /** @type {Book} */
  const book = JSON.parse(byId("book").textContent ?? "");
  const view = new View(book, await unpack(book.files));
  const address = () => new URLSearchParams(location.hash.slice(1));
  const follow = () => {
    const versions = [address().get("python"), book.first];
    const [run] = versions.flatMap((version) => book.runs.filter((other) => other.version === version));
    return view.choose(run, (parseInt(address().get("step") ?? "") || 1) - 1);
  };

  const hasSource = view.files[0].lines !== undefined;
  const usual = innerWidth < 700 ? ["source", "bytecode"] : innerWidth < 1200 ? ["source", "bytecode", "graph"] : PANES;
  const all = commands(view);
  addButtons(view, all);
  all.push(...addToggles(view, address().get("panes")?.split(",") ?? (hasSource ? usual : ["bytecode", "graph"])));
  followPointer(view);

  const dark = matchMedia("(prefers-color-scheme: dark)");
  const theme = address().get("theme");
  setTheme(theme ? theme === "dark" : dark.matches);
  dark.onchange = () => setTheme(dark.matches);
  speak((address().get("lang") || book.language || navigator.language).startsWith("zh") ? "zh" : "en");

  const slider = /** @type {HTMLInputElement} */ (byId("slider"));
  slider.oninput = () => view.go(slider.valueAsNumber - 1);
  addEventListener("keydown", (event) => {
    const command = all.find(({ key }) => key === event.key);
    if (!command || event.ctrlKey || event.metaKey || event.altKey || byId("keys").hasAttribute("open")) return;
    event.preventDefault();
    command.act();
  });
  addEventListener("resize", () => view.drawProgram("current"));
  addEventListener("hashchange", follow);
  await follow();
  document.body.classList.add("ready");
}
