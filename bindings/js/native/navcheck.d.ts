// The parts of Emscripten's loader that we use. The build makes the loader itself.

export interface Progress {
  /** The file that is being worked on, and how many of all the run's files are done. */
  file: string;
  done: number;
  total: number;
  /** A few words, such as "repairing". */
  doing: string;
  /** How much of that is done, from 0 to 1, if it can be told. */
  share: number | null;
}

/** What imports.js asks for. */
export interface Host {
  isWindows: boolean;
  onProgress?: (progress: Progress) => void;
}

export interface Node {
  mode: number;
  usedBytes: number;
  contents: Record<string, Node>;
  stream_ops: { read(stream: Stream, buffer: Int8Array, offset: number, length: number, position: number): number };
}

export interface Stream {
  fd: number;
  position: number;
  /** These three are for a file on disk. One that the command was handed is not closed. */
  descriptor: number;
  isHanded: boolean;
  seekable: boolean;
  tty: object | null;
}

export interface FileSystem {
  ErrnoError: new (errno: number) => Error;
  /** Whether the standard streams are open. */
  initialized: boolean;
  streams: (Stream | null)[];
  createStream(stream: object, fd: number): Stream;
  chdir(path: string): void;
  mkdirTree(path: string): void;
  create(path: string): Node;
  open(path: string, flags: string): Stream;
  readFile(path: string): Uint8Array<ArrayBuffer>;
  lookupPath(path: string): { node: Node };
  isDir(mode: number): boolean;
}

export interface Instance {
  FS: FileSystem;
  ENV: Record<string, string | undefined>;
  ERRNO_CODES: Record<string, number>;
  callMain(args: string[]): number;
}

export interface Setup {
  host: Host;
  preRun: ((instance: Instance) => void)[];
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
}

export default function load(setup: Setup): Promise<Instance>;
