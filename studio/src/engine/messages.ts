// What the engine says. src/server writes these.

export type Vec = [number, number, number];
export type Cargo = "items" | "signals" | "records";

export interface Property {
  name: string;
  kind: string;
  help: string;
  fallback: string;
  choices: string[];
  fields: Property[];
  required: boolean;
  unit: string;
}

export interface PortInfo {
  name: string;
  output: boolean;
  carries: Cargo;
}

export interface TypeInfo {
  name: string;
  family: string;
  help: string;
  traits: Record<"holds" | "creates" | "ends" | "buffers" | "works" | "carries" | "signals" | "steps", boolean>;
  properties: Property[];
  ports: PortInfo[];
  results: string[];
}

export interface Language {
  types: TypeInfo[];
  file: Property[];
  element: Property[];
  /** The properties that every type inherits. */
  common: Property[];
  connection: Record<Cargo, Property[]>;
  functions: { name: string; signature: string; help: string }[];
}

export interface Track {
  kind: "belt" | "one_way" | "two_way";
  points: Vec[];
  width: number;
}

export interface ElementInfo {
  name: string;
  type: string;
  placed: boolean;
  moves: boolean;
  /** Its type has no size or arrangement of items of its own. */
  plain: boolean;
  /** Its capacity at the start; null if it has no limit. */
  places: number | null;
  nested: boolean;
  position: Vec;
  rotation: Vec;
  size: Vec;
  shape: string;
  color: string;
  tracks: Track[];
  bays: number;
  levels: number;
  /** Null if they are those of its type. */
  ports: PortInfo[] | null;
}

export interface ModelInfo {
  name: string;
  unit: string;
  secondsPerUnit: number;
  start: number | null;
  until: number | null;
  warmup: number;
  replications: number;
  seed: string;
  /** From plug-ins. */
  types: TypeInfo[];
  elements: ElementInfo[];
  connections: { from: number; to: number; fromPort: string; toPort: string; carries: Cargo }[];
}

export interface Problem {
  file: string;
  line: number;
  column: number;
  length: number;
  message: string;
  hint: string;
  warning: boolean;
}

export interface Source {
  text: string;
  path: string;
  example?: string;
}

export interface Drawing {
  element: number;
  marks: { kind: "box" | "line" | "text"; at: Vec; extent: Vec; text: string; color: string }[];
  color: string;
  own: boolean;
  error: string;
}

export interface Failure {
  cause: string;
  hint: string;
  elements: string[];
}

export type Named = [name: string, value: number | string | null];

export interface ElementReport {
  state: string;
  stopped: boolean;
  figures: Named[];
  results: Named[];
  interval: number;
  charts: { name: string; values: (number | null)[] }[];
  items: number[];
}

export interface Obstacle {
  kind: "in_hand" | "behind" | "no_route" | "stopped" | "release" | "when" | "accept" | "full" | "not_admitted";
  at: string;
  state: string;
  content: number;
  capacity: number | null;
}

export interface ItemHere {
  holder: string;
  age: number;
  stay: number;
  remaining: number | null;
  attributes: Named[];
  obstacles: Obstacle[];
  ahead?: Obstacle[];
}

export interface ItemReport {
  here: ItemHere | null;
  history: { time: number; element: string; moment: string }[];
  complete: boolean;
}

export interface Edit {
  key: string;
  yaml: string;
}

export interface Joining {
  kind: "refused" | "connection" | "carrier" | "settings";
  fromPort: string;
  toPort: string;
  fromEdits: Edit[];
  toEdits: Edit[];
  reason: string;
}

export interface Estimate {
  mean: number | null;
  half_width: number | null;
}

export interface ScenarioRow {
  values: string[];
  /** For each of the compared results. */
  results: Estimate[];
  failure: string;
  best: boolean;
  contender: boolean;
}

export interface JobResult {
  cancelled: boolean;
  /** What the command line prints with --json. */
  json: string;
  csv: string;
  report: string;
  charts: { kind: string; title: string; note: string; svg: string }[];
  /** For a sweep. */
  table?: { parameters: string[]; compared: string[]; rows: ScenarioRow[] };
}

export interface JobStatus {
  fraction: number;
  result?: JobResult;
}
