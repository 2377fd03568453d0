// Runs @xterm/headless as a peer of parser/vt.
//
//   driver render      reads one Job a line, and prints one Rendering a line
//   driver time FILE   prints the CPU seconds that writing FILE, raw bytes or a .cast, to a terminal takes

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { Unicode11Addon } from "@xterm/addon-unicode11";
import { Terminal } from "@xterm/headless";

interface Size { cols: number; rows: number }
interface Job extends Size { steps: { data?: string; resize?: Size }[] }
interface Rendering { text: string; row: number; col: number }

const write = (term: Terminal, data: string | Uint8Array) => new Promise<void>((done) => term.write(data, done));

async function render({ cols, rows, steps }: Job): Promise<Rendering> {
  const term = new Terminal({ cols, rows, scrollback: 5000, allowProposedApi: true, logLevel: "off" });
  term.loadAddon(new Unicode11Addon());
  term.unicode.activeVersion = "11";
  for (const { data, resize } of steps) {
    if (data) await write(term, data);
    if (resize) term.resize(resize.cols, resize.rows);
  }
  const buffer = term.buffer.active;
  let text = "";
  for (let y = 0; y < buffer.length; y++) {
    const line = buffer.getLine(y)!;
    text += (y > 0 && !line.isWrapped ? "\n" : "") + line.translateToString(true);
  }
  const rendering = { text, row: buffer.cursorY, col: Math.min(buffer.cursorX, term.cols - 1) };
  term.dispose();
  return rendering;
}

const piece = 64 << 10;

function* rawPieces(file: Buffer): Generator<Uint8Array> {
  for (let at = 0; at < file.length; at += piece) yield file.subarray(at, at + piece);
}

// Events are parsed and written many at a time, which is quicker than one by one.
function* castPieces(file: Buffer): Generator<string> {
  for (let at = file.indexOf("\n") + 1, end; (end = file.lastIndexOf("\n", at + piece)) > at; at = end + 1) {
    const events = JSON.parse(`[${file.toString("utf8", at, end).replaceAll("\n", ",")}]`) as [number, string, string][];
    yield events.map(([, code, data]) => (code === "o" ? data : "")).join("");
  }
}

// The terminal keeps its defaults and reads no marks, which only favours it.
async function time(name: string): Promise<number> {
  const file = readFileSync(name);
  const term = new Terminal({ cols: 120, rows: 40 });
  const feed = async (data: Buffer) => {
    let queued = 0;
    for (const part of (name.endsWith(".cast") ? castPieces : rawPieces)(data)) {
      if (queued++ % 64 === 0) await write(term, ""); // it refuses a long queue
      term.write(part);
    }
    await write(term, "");
  };
  await feed(file.subarray(0, 4 << 20)); // let the compiler warm up
  const before = process.cpuUsage();
  await feed(file);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

async function main([mode, file]: string[]): Promise<void> {
  if (mode === "time") return console.log(await time(file));
  for await (const line of createInterface({ input: process.stdin })) {
    console.log(JSON.stringify(await render(JSON.parse(line))));
  }
}

void main(process.argv.slice(2));
