// Speaks Shellac's client protocol on a socket, one connection for each terminal.
// It adds no workaround to executeCommand and read(), since they are under test.
"use strict";

const net = require("node:net");
const readline = require("node:readline");
const vscode = require("vscode");

/**
 * @typedef {{type: "open", argv: string[], env: Record<string, string>, cwd: string, nonce: string}} Open
 * @typedef {Open | {type: "text", data: string} | {type: "run", command: string} | {type: "close"}} Message
 * @typedef {(type: string, keys?: object) => void} Send
 */

/** How much of each end of an output is kept, so that any leak is VS Code's own. */
const kept = 2 << 20;

/** A command that is owed an answer. */
class Request {
  head = "";
  /** @type {string[]} */
  tail = [];
  tailLength = 0;
  omitted = 0;

  /** @param {string} command @param {vscode.TerminalShellExecution} execution */
  constructor(command, execution) {
    this.command = command;
    this.execution = execution;
    this.drained = this.read();
  }

  async read() {
    for await (const piece of this.execution.read()) {
      if (this.head.length < kept) {
        this.head += piece;
        continue;
      }
      this.tail.push(piece);
      for (this.tailLength += piece.length; this.tailLength - this.tail[0].length > kept; this.tail.shift()) {
        this.tailLength -= this.tail[0].length;
        this.omitted += this.tail[0].length;
      }
    }
  }
}

class Conversation {
  /** @type {Set<Request>} */
  requests = new Set();
  ready = false;
  gone = false;
  closing = false;

  /** @param {Open} open @param {Send} send */
  constructor(open, send) {
    this.send = send;
    // Older releases ignore the nonce, and make up their own.
    const options = { shellPath: open.argv[0], shellArgs: open.argv.slice(1), cwd: open.cwd, shellIntegrationNonce: open.nonce };
    const terminal = (this.terminal = vscode.window.createTerminal({ ...options, env: open.env, strictEnv: true, isTransient: true }));
    this.listeners = vscode.Disposable.from(
      vscode.window.onDidChangeTerminalShellIntegration((e) => e.terminal === terminal && this.integrated()),
      vscode.window.onDidEndTerminalShellExecution((e) => e.terminal === terminal && this.ended(e)),
      vscode.window.onDidCloseTerminal((closed) => closed === terminal && this.closed()),
    );
    void terminal.processId.then((pid) => pid && send("started"));
  }

  integrated() {
    if (!this.ready) {
      this.ready = true;
      this.send("ready");
    }
  }

  /** @param {string} command */
  run(command) {
    const integration = this.terminal.shellIntegration;
    if (integration && !this.gone) {
      this.requests.add(new Request(command, integration.executeCommand(command)));
    }
  }

  /** @param {vscode.TerminalShellExecutionEndEvent} event */
  async ended({ execution, exitCode }) {
    const request = [...this.requests].find((r) => r.execution === execution);
    if (request) {
      await request.drained;
      this.answer(request, exitCode === undefined ? "unknown" : "finished", exitCode);
    }
  }

  /** @param {Request} request @param {string} status @param {number} [exit] */
  answer(request, status, exit) {
    if (this.requests.delete(request)) {
      const { command, head, tail, omitted, execution } = request;
      this.send("command", { command, output: head + tail.join(""), omitted, exit, status, cwd: execution.cwd?.path });
    }
  }

  /** The terminal is gone, with its shell or on request. */
  closed() {
    this.gone = true;
    this.listeners.dispose();
    for (const request of this.requests) {
      this.answer(request, this.closing ? "unfinished" : "unknown");
    }
    if (this.closing) {
      this.send("done");
    }
  }

  close() {
    this.closing = true;
    if (this.gone) {
      this.send("done");
    } else {
      this.terminal.dispose();
    }
  }
}

/** Keeps one connection spare, which is how Shellac knows that the extension is there. */
function offer() {
  const socket = net.connect(process.env.SHELLAC_SOCKET ?? "");
  /** @type {Send} */
  const send = (type, keys) => void (socket.writable && socket.write(JSON.stringify({ type, ...keys }) + "\n"));
  /** @type {Conversation | undefined} */
  let conversation;
  socket.on("close", () => conversation?.closing || conversation?.close());
  const lines = readline.createInterface({ input: socket });
  lines.on("error", () => socket.destroy());
  lines.on("line", (line) => {
    /** @type {Message} */
    const message = JSON.parse(line);
    switch (message.type) {
      case "open":
        offer();
        conversation = new Conversation(message, send);
        break;
      case "text":
        conversation?.terminal.sendText(Buffer.from(message.data, "base64").toString(), false);
        break;
      case "run":
        conversation?.run(message.command);
        break;
      case "close":
        conversation?.close();
    }
  });
}

exports.activate = offer;
