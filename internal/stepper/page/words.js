// The page's own words. The instructions' sentences come with the recording.

/** @type {Record<string, [english: string, chinese: string]>} */
const WORDS = {
  source: ["Source", "源代码"],
  tokens: ["Tokens", "词法单元"],
  tree: ["AST", "语法树"],
  scopes: ["Scopes", "作用域"],
  bytecode: ["Bytecode", "字节码"],
  graph: ["Flow graph", "控制流图"],
  calls: ["Call stack", "调用栈"],
  values: ["Value stack", "值栈"],
  blocks: ["Block stack", "块栈"],
  table: ["Exception table", "异常表"],
  variables: ["Variables", "变量"],
  output: ["Output", "输出"],

  first: ["First step", "第一步"],
  last: ["Last step", "最后一步"],
  back: ["Back", "后退"],
  forward: ["Step", "单步"],
  lineBack: ["Back a line", "后退一行"],
  line: ["Line", "下一行"],
  overBack: ["Back over a call", "向后跨过调用"],
  over: ["Over", "跨过"],
  outBack: ["Back to the call", "回到调用处"],
  out: ["Out", "跳出"],
  runBack: ["Back to a breakpoint", "后退到断点"],
  run: ["Breakpoint", "到断点"],
  play: ["Play or pause", "播放或暂停"],
  breakpoint: ["Set or clear a breakpoint (or click a line number or an offset)", "设置或清除断点（也可以点击行号或偏移）"],
  version: ["Next Python version", "切换 Python 版本"],
  language: ["中文", "English"],
  theme: ["Light or dark", "浅色或深色"],
  link: ["Copy link", "复制链接"],
  copied: ["Copied", "已复制"],
  help: ["Keys", "快捷键"],
  panes: ["Show or hide a pane", "显示或隐藏面板"],
  pointing: [
    "Point at anything in the upper panes to see it in the others. Click it to go to the next step that runs it.",
    "把指针放在上方面板的任何内容上，其他面板会标出对应部分；点击则跳到下一次执行它的步骤。",
  ],
  close: ["Close", "关闭"],
  step: ["Step", "步骤"],

  before: ["before", "执行前"],
  after: ["after", "执行后"],
  waiting: ["while it waits", "等待期间"],
  empty: ["empty", "空"],
  unbound: ["unbound", "未绑定"],
  popped: ["popped", "弹出"],
  pushed: ["pushed", "压入"],
  more: ["{count} more", "还有 {count} 个"],
  atLine: ["line {line}", "第 {line} 行"],
  suspended: ["Suspended", "已挂起"],
  handler: ["handler {handler}", "处理位置 {handler}"],
  level: ["level {level}", "栈高 {level}"],
  covers: ["offsets {start}–{end}", "偏移 {start}–{end}"],
  uncovered: ["No entry covers this instruction.", "没有表项覆盖这条指令。"],
  noSource: ["There is no source for this code.", "这段代码没有源代码。"],
  scope: ["scope", "作用域"],
  free: ["free", "自由变量"],
  "built-in": ["built-in", "内置"],
  cut: ["The rest of the output was not recorded.", "其余输出没有记录。"],
  local: ["local", "局部"],
  cell: ["cell", "单元"],
  enclosing: ["enclosing", "外层"],
  global: ["global", "全局"],
  builtin: ["built-in", "内置"],
  iterator: ["the {kind} iterator", " {kind} 迭代器"],
  "pending break": ["pending break", "待完成的 break"],
  "pending continue": ["pending continue", "待完成的 continue"],
  "pending return": ["pending return", "待完成的 return"],
  "return address": ["return address", "返回位置"],
  "exception silenced": ["exception silenced", "异常已被压下"],
  "index of the raising instruction": ["where it was raised", "抛出位置"],

  raised: ["raised {exception}.", "抛出了 {exception}。"],
  passed: ["did not finish: {exception} came out of the code that it ran.", "没有完成：它执行的代码抛出了 {exception}。"],
  unfinished: ["was still at work when the recording ended.", "在记录结束时还没有完成。"],
  enters: [" The next step is inside {function}.", "下一步进入 {function}。"],
  caught: [
    "{exception} found a handler in {function}: the stack is cut back to {level}, and the code goes on at offset {next}.",
    "{exception} 在 {function} 中找到了处理代码：值栈截回到高度 {level}，从偏移 {next} 继续执行。",
  ],
  escaped: [
    "{exception} found no handler in {function}, so that frame ends and the exception goes up.",
    "{exception} 在 {function} 中没有找到处理代码，这个栈帧结束，异常继续向上传播。",
  ],
  finished: ["The program has finished.", "程序已结束。"],
  failed: ["The program ended with an error.", "程序因错误而结束。"],
  stopped: ["The run was stopped here: {reason}.", "运行在这里被停止：{reason}。"],
  limit: ["it reached the limit of {count} steps", "到达了 {count} 步的上限"],
  sideEffect: [
    "The program {action}, so it was not run again. Use --rerun to run it under each version.",
    "程序{action}，所以没有再次运行。加上 --rerun 可以在每个版本下各运行一次。",
  ],
  "changed files": ["changed files", "改动了文件"],
  "changed its folder": ["changed its folder", "切换了工作目录"],
  "used the network": ["used the network", "使用了网络"],
  "acted on a process": ["acted on a process", "操作了进程"],
  "was interrupted": ["was interrupted", "被中断了"],
  noSteps: ["No step was recorded.", "没有记录到任何步骤。"],
};

/** @type {Language} */
let language = "en";

/**
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
function word(key, values) {
  const text = Object.hasOwn(WORDS, key) ? WORDS[key][language === "en" ? 0 : 1] : key;
  return values ? text.replace(/\{(\w+)\}/g, (_, name) => String(values[name])) : text;
}
