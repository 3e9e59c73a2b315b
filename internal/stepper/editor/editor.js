// The editor: a program, its input, and a frame for the page of their last run.

/** @typedef {{page?: string, problem?: string}} Answer */

/** @param {string} id */
function part(id) {
  return /** @type {HTMLTextAreaElement & HTMLIFrameElement} */ (document.getElementById(id));
}

/** @type {{name: string, source: string, language: string, worker: string[] | null}} */
const setup = JSON.parse(part("setup").textContent ?? "");
const chinese = (setup.language || navigator.language).startsWith("zh");

/**
 * @param {string} english
 * @param {string} translation
 */
function say(english, translation) {
  return chinese ? translation : english;
}

/** @type {Worker | undefined} */
let worker;

/**
 * @param {Worker} to
 * @param {unknown} message
 * @returns {Promise<Answer>}
 */
function exchange(to, message) {
  return new Promise((resolve, reject) => {
    to.onmessage = ({ data }) => resolve(JSON.parse(data));
    to.onerror = (event) => (event.preventDefault(), reject(new Error(event.message ?? "pitu-worker.js did not load")));
    to.postMessage(JSON.stringify(message));
  });
}

/**
 * @param {{source: string, input: string}} request
 * @returns {Promise<Answer>}
 */
async function ask(request) {
  if (!setup.worker) return (await fetch("run", { method: "POST", body: JSON.stringify(request) })).json();
  if (location.protocol === "file:") return { problem: say("A browser runs this page only from a web server.", "这个页面需要通过网页服务器打开。") };
  if (!worker) {
    part("status").textContent = say("Loading pitu…", "正在加载 pitu…");
    await exchange((worker = new Worker("pitu-worker.js")), setup.worker);
  }
  return exchange(worker, request);
}

/** @param {boolean} editing */
function showEditor(editing) {
  [part("form").hidden, part("stepper").hidden] = [!editing, editing];
  part("edit").textContent = editing ? say("Back to the steps", "返回单步页面") : say("Edit", "编辑");
  part("edit").disabled = part("save").disabled = !part("stepper").srcdoc;
  part(editing ? "source" : "stepper").focus();
}

async function run() {
  if (part("run").disabled) return;
  part("run").disabled = true;
  part("status").textContent = say("Running…", "正在运行…");
  const { page, problem = "" } = await ask({ source: part("source").value, input: part("input").value }).catch((error) => {
    worker?.terminate();
    worker = undefined;
    return /** @type {Answer} */ ({ problem: `${say("pitu did not answer:", "pitu 没有响应：")} ${error.message}` });
  });
  [part("problem").textContent, part("problem").hidden] = [problem, !problem];
  [part("status").textContent, part("run").disabled] = ["", false];
  if (page) part("stepper").srcdoc = page;
  showEditor(!page);
}

function save() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([part("stepper").srcdoc], { type: "text/html" }));
  link.download = `${setup.name.replace(/\.py$/, "")}.html`;
  link.click();
}

/**
 * Makes Tab and Enter indent. Shift+Tab still leaves the box.
 * @param {KeyboardEvent} event
 */
function indent(event) {
  if (event.isComposing || event.shiftKey || event.ctrlKey || event.metaKey || (event.key !== "Tab" && event.key !== "Enter")) return;
  const { value, selectionStart } = part("source");
  const line = value.slice(0, selectionStart).split("\n").at(-1) ?? "";
  const margin = line.slice(0, line.length - line.trimStart().length) + (line.trimEnd().endsWith(":") ? "    " : "");
  event.preventDefault();
  document.execCommand("insertText", false, event.key === "Tab" ? "    " : `\n${margin}`); // unlike setRangeText, it can be undone
}

document.documentElement.lang = say("en", "zh");
part("run").textContent = say("Run", "运行");
part("save").textContent = say("Save page", "保存页面");
part("program").textContent = setup.name;
part("typed").textContent = say("What input() reads", "input() 读到的内容");
part("source").value = setup.source;
part("source").onkeydown = indent;
part("run").onclick = run;
part("save").onclick = save;
part("edit").onclick = () => showEditor(Boolean(part("form").hidden));
addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run());
showEditor(true);
run();
