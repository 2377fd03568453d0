// A parser on @xterm/headless, behind Shellac's parser protocol.
//
// It is as simple as most that ship, and so has real bugs for Shellac to find:
// it believes every mark, and knows nothing of zsh's end-of-line mark.

import { createInterface } from "node:readline";
import { Terminal } from "@xterm/headless";

interface Command {
  command?: string;
  output: string;
  exit: number | null;
  status: "finished" | "not-run" | "unfinished";
}

// Put your own parser in the place of this class.
class Parser {
  readonly terminal: Terminal;
  private command?: string;
  private start?: { row: number; col: number };

  constructor(cols: number, rows: number, private readonly report: (command: Command) => void) {
    this.terminal = new Terminal({ cols, rows, scrollback: 200_000, allowProposedApi: true, logLevel: "off" });
    for (const dialect of [633, 133]) this.terminal.parser.registerOscHandler(dialect, (mark) => this.mark(mark.split(";")));
  }

  private mark([name, arg]: string[]): boolean {
    const { baseY, cursorY, cursorX } = this.terminal.buffer.normal;
    if (name === "E") this.command = arg?.replace(/\\(\\|x[0-9a-f]{2})/gi, (_, code) => (code === "\\" ? code : String.fromCharCode(parseInt(code.slice(1), 16))));
    if (name === "C") this.start ??= { row: baseY + cursorY, col: cursorX };
    if (name === "D") this.end(arg ? Number(arg) : null, arg ? "finished" : "not-run");
    return true;
  }

  end(exit: number | null, status: Command["status"]): void {
    if (!this.start) return;
    const buffer = this.terminal.buffer.normal;
    let output = "";
    for (let row = this.start.row; row <= buffer.baseY + buffer.cursorY; row++) {
      const line = buffer.getLine(row)!;
      const first = row === this.start.row;
      output += (first || line.isWrapped ? "" : "\n") + line.translateToString(true, first ? this.start.col : 0);
    }
    this.report({ command: this.command, output, exit: Number.isInteger(exit) ? exit : null, status });
    this.start = this.command = undefined;
  }
}

// The rest is the protocol, and serves any parser.
async function main(): Promise<void> {
  const send = (message: object) => console.log(JSON.stringify(message));
  let parser!: Parser;
  // xterm.js parses later, so whatever is not a write has to wait for it.
  const settled = () => new Promise<void>((done) => parser.terminal.write("", done));
  for await (const line of createInterface({ input: process.stdin })) {
    const message = JSON.parse(line);
    switch (message.type) {
      case "start":
        parser = new Parser(message.cols, message.rows, (command) => send({ type: "command", ...command }));
        break;
      case "output":
        parser.terminal.write(Buffer.from(message.data, "base64"));
        break;
      case "resize":
        await settled();
        parser.terminal.resize(message.cols, message.rows);
        break;
      case "end":
        await settled();
        parser.end(null, "unfinished");
        parser.terminal.dispose();
        send({ type: "done" });
    }
  }
}

void main();
