#!/usr/bin/env python3
"""A small client: it types commands into a terminal, and reads OSC 633 marks.

    shellac run output ctrl-c-capture-loss --shell bash --client 'python3 client.py'

It is right for plain commands in bash and zsh. It keeps no screen, answers no
terminal query, and sends several lines as they are: Shellac shows what that costs.
"""

import base64
import json
import os
import pty
import re
import select
import subprocess
import sys

MARK = re.compile(rb"\x1b\]633;([A-D])(?:;(-?\d+))?(?:\x07|\x1b\\)")
ESCAPE = re.compile(r"\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b\[[0-?]*[ -/]*[@-~]|\r")


def send(kind: str, **keys: object) -> None:
    print(json.dumps({"type": kind, **keys}), flush=True)


class Terminal:
    def __init__(self, argv: list[str], env: dict[str, str], cwd: str) -> None:
        self.fd, theirs = pty.openpty()
        self.shell = subprocess.Popen(argv, env=env, cwd=cwd, stdin=theirs, stdout=theirs, stderr=theirs, start_new_session=True)
        os.close(theirs)
        self.unread = b""
        self.output: bytes | None = None  # what has come since C
        self.ready = False
        self.dirty = False  # the line may hold text
        self.command: str | None = None  # the one that is owed an answer
        self.held = False  # it waits for the prompt that follows Ctrl+C

    def press(self, keys: bytes) -> None:
        self.dirty = self.command is None and keys[-1:] not in b"\r\x03"
        os.write(self.fd, keys)

    def run(self, command: str) -> None:
        # A line that is still unanswered is stuck in the editor.
        self.held = self.dirty or self.command is not None
        self.command, self.dirty = command, False
        os.write(self.fd, b"\x03" if self.held else command.encode() + b"\r")

    def read(self) -> bool:
        """Takes in what the terminal has, and reports whether it is still open."""
        try:
            data = os.read(self.fd, 65536)
        except OSError:
            data = b""
        if not data:
            self.output = (self.output or b"") + self.unread
            self.answer(None, "unknown")
            return False
        self.unread += data
        while mark := MARK.search(self.unread):
            if self.output is not None:
                self.output += self.unread[: mark.start()]
            self.unread = self.unread[mark.end() :]
            self.mark(mark[1], mark[2])
        return True

    def mark(self, name: bytes, code: bytes | None) -> None:
        if name == b"C":
            self.output = b""
        elif name == b"D" and code and self.output is not None:
            self.answer(int(code), "finished")
        elif name == b"D":
            self.answer(None, "not-run")  # No code is never a success.
        elif name == b"B" and not self.ready:
            self.ready = True
            send("ready")
        elif name == b"B" and self.held and self.command is not None:
            self.held = False
            os.write(self.fd, self.command.encode() + b"\r")

    def answer(self, code: int | None, status: str) -> None:
        if self.command is not None and not self.held:
            text = ESCAPE.sub("", (self.output or b"").decode(errors="replace"))
            send("command", command=self.command, output=text, exit=code, status=status)
            self.command = None
        self.output = None

    def close(self) -> None:
        self.shell.kill()
        self.shell.wait()
        os.close(self.fd)


def main() -> None:
    terminal, watched, lines = None, [0], b""
    while True:
        # Keys may come while a command runs, so both ends are watched at once.
        ready, _, _ = select.select(watched, [], [])
        if terminal and terminal.fd in ready and not terminal.read():
            watched = [0]
        if 0 not in ready:
            continue
        if not (data := os.read(0, 65536)):
            return
        *whole, lines = (lines + data).split(b"\n")
        for message in map(json.loads, whole):
            if message["type"] == "open":
                terminal = Terminal(message["argv"], message["env"], message["cwd"])
                watched = [0, terminal.fd]
            elif terminal and message["type"] == "text":
                terminal.press(base64.b64decode(message["data"]))
            elif terminal and message["type"] == "run":
                terminal.run(message["command"])
            elif terminal and message["type"] == "close":
                terminal.close()
                terminal, watched = None, [0]
                send("done")


if __name__ == "__main__":
    main()
