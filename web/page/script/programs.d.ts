// The actions and views of tools/ledlife_tools/web/app/programs.py.

export interface Guide {
  cargo: string;
  steps: {
    text: string;
    link?: { text: string; address: string };
    chooser?: string;
    download?: string;
  }[];
  direct?: { kind: "folder" | "serial"; help: string; button: string };
}

type Outcome = { text: string; isBad: boolean };
type Download = Outcome & { content?: Uint8Array<ArrayBuffer> };

export interface ProgramViews {
  lines: string[];
  fault: { text: string; line: number };
}

export interface ProgramActions {
  run_code(code: string | undefined): undefined;
  guide(hasBase: boolean): Guide;
  take_base(name: string, content: Uint8Array): Outcome;
  download(): Download;
  install(kind: "folder" | "serial", name: string): Outcome;
}
