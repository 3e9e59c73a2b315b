// The recording that page.go writes into the page. The Go types of the same
// names, in page.go, recording.go, describe.go, outline.go and flowgraph's picture.go, say what each field holds.

/** First line, first column, last line, end column. Columns count UTF-16 units; -1 is the whole line. */
type Extent = [number, number, number, number];
type Language = "en" | "zh";
type Wording = Record<Language, string>;
type ScopeName = "local" | "enclosing" | "global" | "builtin";

interface Book {
  title: string;
  language: Language | "";
  sentences: Record<string, Wording>;
  first: string;
  files: string;
  runs: Run[];
}

interface Run {
  version: string;
  recording?: string;
  problem?: string;
  action?: string;
}

interface SourceFile {
  name: string;
  lines?: string[];
  tokens?: Item[];
  tree?: Item[];
  scopes?: Record<string, Item[]>;
}

interface Item {
  depth?: number;
  lead?: string;
  label: string;
  detail?: string;
  hint?: string;
  at?: Extent;
}

interface Listing {
  name: string;
  file: number;
  line: number;
  resumable: boolean;
  hasTable: boolean;
  rows: Row[];
  table?: [start: number, end: number, handler: number][];
  graph: Picture;
  jumps: Picture;
}

interface Picture {
  width: number;
  height: number;
  arrows: Arrow[];
  boxes: Box[];
}

interface Arrow {
  from: number;
  to: number;
  top: number;
  bottom: number;
  class: string;
  svg: string;
}

interface Box {
  class: string;
  place: [x: number, y: number, width: number, height: number];
  lines: string[];
  rows: number[];
}

interface Row {
  offset: number;
  op: string;
  arg: number;
  shown: string;
  name?: string;
  target: number;
  block: number;
  at?: Extent;
  sentence: string;
  operands: number;
  lookup?: ScopeName[];
}

interface Block {
  type: string;
  handler: number;
  level: number;
}

interface Variable {
  name: string;
  kind: "local" | "cell" | "enclosing" | "global";
  preset?: boolean;
  declared?: boolean;
  history?: number[];
}

interface Recording {
  ending: "finished" | "failed" | "stopped";
  reason: string;
  listings: Listing[];
  texts: string[];
  slots: number[];
  blocks: Block[][];
  namespaces: Variable[][];
  frames: number[];
  calls: number[];
  steps: number[];
  exits: number[];
  output: { step: number; stream: number; text: string }[];
}

interface Slot {
  text: string;
  note: string;
}

/** What the panes point at: the current instruction, or what is under the pointer. */
interface Spot {
  at?: Extent;
  name?: string;
  offset?: number;
}
