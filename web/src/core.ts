// The shapes of the plain objects that pass between `src/web` and the page.

export type Bytes = Uint8Array<ArrayBuffer>;

export interface StoredFile {
  path: string;
  bytes: Bytes;
}

/** No bytes means that the file is gone. */
export interface Change {
  path: string;
  bytes?: Bytes;
}

/** What the user does. Keys and controls are named as in a key file. */
export type Said =
  | { down: string }
  | { up: string }
  | { text: string }
  | { touch: [number, number] }
  | { wheel: number }
  | { control: [string, boolean] }
  | "blur"
  | "lift";

/** How a program is run, where that is not what is remembered for it. */
export interface Device {
  speed?: string;
  model?: string;
}

export interface Playing extends Required<Device> {
  name: string;
  /** What opens it. The prompt has none. */
  program?: string;
}

export type Layout = "stacked" | "side-by-side" | "large-upper" | "upper";

export interface Status {
  playing?: Playing;
  layout: Layout;
  needsBoth: boolean;
  wholeSteps: boolean;
  isTyping: boolean;
  isMuted: boolean;
}

export interface Ticked {
  frames: number;
  isDrawn: boolean;
  wait: number;
  notes: string[];
  requests: ("full-screen" | "screenshot")[];
  status: Status;
}

/** How far one set of QR codes has been read. */
export interface Progress {
  name?: string;
  count: number;
  missing: number[];
}

export interface Source {
  name: string;
  file?: string;
  text: string;
}

/** A stretch of one line. All three count from 0. */
export interface Range {
  line: number;
  start: number;
  end: number;
}

export interface Colour {
  range: Range;
  kind: string;
}

export interface Finding {
  severity: "error" | "warning";
  range: Range;
  headline: string;
  notes: string[];
}

export interface Completions {
  range: Range;
  items: { name: string; kind: string; detail: string; help: string }[];
}

export interface Help {
  range: Range;
  code: string[];
  text: string;
}

export interface Hint {
  forms: { text: string; parameters: [number, number][]; active?: number }[];
  form: number;
}

export interface DeviceSymbol {
  code: number;
  text: string;
  pixels: Bytes;
}

export interface Wish extends Device {
  program: string;
  frames: number;
  label?: string;
  input?: string;
}

export interface Measured {
  /** The desktop's report, as a page and as JSON. */
  page: string;
  json: string;
  /** For each line of the program that did any work, its share of all work. */
  heat: { line: number; share: number; count: number }[];
  rates?: { label: string; dsiFps: number; hostFps: number };
  notes: string[];
}

export interface Packed {
  name: string;
  bytes: Bytes;
  notes: string[];
}
