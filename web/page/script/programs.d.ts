// The actions and views of tools/ledlife_tools/web/app/programs.py.

export interface Question {
  name: string;
  label: string;
  options: { value: string; label: string }[];
  value: string;
}

export interface Step {
  text: string;
  points?: string[];
  link?: { text: string; address: string };
  chooser?: { label: string; ending: string };
  download?: { label: string; name: string };
}

export interface Guide {
  cargo: string;
  questions: Question[];
  warning: string;
  steps: Step[];
  direct?: { kind: "folder" | "serial"; help: string; button: string };
}

/** Its line is 0 if it has none. */
export type Fault = { text: string; line: number; code: string };
export type Outcome = { text: string; isBad: boolean };
type Download = Outcome & { content?: Uint8Array<ArrayBuffer> };

export interface ProgramViews {
  /** New ones for the console. */
  lines: string[];
  /** What has been printed since the last line's end. */
  unfinished: string;
  /** What the visitor's code has printed since it started. */
  output: { text: string; isAsking: boolean };
  fault: Fault;
  /** What a real board would refuse or do badly, found by reading the code. */
  problems: Fault[];
}

/** The last three act on what `guide` last said. */
export interface ProgramActions {
  run_code(code: string | undefined): undefined;
  answer(text: string): undefined;
  guide(hasBase: boolean, written: string | undefined, answers: Record<string, string>): Guide;
  take_file(name: string, content: Uint8Array): Outcome;
  download(settingsToKeep: Uint8Array | undefined): Download;
  install(kind: "folder" | "serial", name: string): Outcome;
}
