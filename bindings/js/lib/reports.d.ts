// The reports of `--format json`. The manual's page on JSON says what each field means. Numbers are in mesh units, and a
// position whose name starts with `source_` is in the file's own.

export type Point = [x: number, y: number, z: number];
export type Severity = "error" | "warning" | "note";

export interface Part {
  face?: number;
  edge?: number;
  vertex?: number;
}

export interface Gap {
  length: number;
  rise: number;
  from: Point;
  to: Point;
  source_from?: Point;
  source_to?: Point;
}

export interface Cause {
  cause?: string;
  cause_measure?: number;
  cause_limit?: number;
  cause_position?: Point;
  remedy?: string;
}

export interface Remark extends Part, Cause {
  message: string;
  detail?: string;
  related?: Part[];
  position?: Point;
  source_position?: Point;
  line?: number;
  column?: number;
  offset?: number;
  part?: string;
  polygon?: number;
  tile?: string;
  region?: string;
  cell?: string;
  cells?: number;
  object?: string;
  agent_type?: string;
  area?: number;
  width?: number;
  gap?: Gap;
  nearest?: Gap;
}

export interface Finding extends Remark {
  rule: string;
  severity: Severity;
}

export interface Change extends Remark {
  action: string;
}

export interface Route extends Cause {
  status: "open" | "too-narrow" | "blocked" | "off-mesh" | "too-far";
  radius: number;
  start?: Point;
  goal?: Point;
  start_name?: string;
  goal_name?: string;
  start_moved?: number;
  goal_moved?: number;
  length?: number;
  points?: Point[];
  source_points?: Point[];
  legs?: { kind: "walk" | "link"; from: Point; to: Point; length: number; name?: string }[];
  links_used?: number;
  approach?: Point[];
  source_approach?: Point[];
  width?: number;
  narrowest?: [Point, Point];
  no_room_at?: "start" | "goal";
  gap?: Gap;
  barred_by?: { what: string; position: Point; options: string };
  search_need?: number;
  search_limit?: number;
  agent_type?: string;
  obstacle?: string;
  breaks?: string;
}

export interface FileReport {
  path: string;
  status: "valid" | "invalid" | "unreadable";
  engine?: string;
  vertices: number;
  faces: number;
  counts: Record<string, number>;
  errors_off: string[];
  hints: { id: string; message: string }[];
  findings: Finding[];
  routes?: Route[];
  notes: string[];
  compared_with?: string;
  reported_in?: string[];
  output?: string | null;
  changes?: Change[];
  refusals?: Change[];
  change_counts?: Record<string, number>;
}

export interface Report {
  version: 1;
  files: FileReport[];
  summary: { valid: number; invalid: number; unreadable: number; skipped: number; changed?: number; unbaked?: number; passed_over?: number };
}

export interface RouteReport {
  version: 1;
  path: string;
  routes: Route[];
  findings: Finding[];
  notes: string[];
}
