"use strict";
// Draws the report. Recorded text reaches the page only as text nodes.

/**
 * @typedef {{step: number, kind: string, blame: string, offset: number, detail: string}} Fault
 * @typedef {{step?: number, command: string, output: string, ending: string}} Shown
 * @typedef {{t: number, at: number, kind: string, text: string, meaning?: string,
 *   rows?: Record<number, string>, size: number[], cursor: number[]}} Frame
 * @typedef {{expected: Shown[] | null, actual: Shown[] | null, frames: Frame[] | null, cast?: string}} Evidence
 * @typedef {{scenario: string, shell: string, integration: string, theme: string, verdict: string, subject: string,
 *   faults: Fault[] | null, repeat?: number, reason?: string, recording?: string, again?: string, accept?: string,
 *   diff?: string, screen?: string[], simulated?: string[], evidence?: Evidence}} Case
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** @type {(label: string, onclick: () => void, className?: string) => HTMLButtonElement} */
const button = (label, onclick, className = "") => Object.assign(make("button", className, label), { type: "button", onclick });

/** @param {string[]} values */
const distinct = (values) => [...new Set(values)].filter(Boolean);

const worstFirst = ["error", "fail", "fixed", "known", "pass", "skip"];

/** @type {Case[]} */
const cases = JSON.parse(byId("cases").textContent ?? "[]");

/** @type {Record<string, (c: Case) => string[]>} What each filter looks at. */
const facets = {
  verdict: (c) => [c.verdict],
  blame: (c) => (c.faults ?? []).map((f) => f.blame),
  shell: (c) => [c.shell],
  integration: (c) => [c.integration],
  theme: (c) => [c.theme],
};

/** @param {Case} c */
const cellName = (c) => (c.shell ? `${c.shell}/${c.integration}/${c.theme}` : "");

/** @param {Case[]} own */
function gridCell(own) {
  if (own.length === 0) return make("td", "");
  const judged = own.filter((c) => c.verdict !== "skip");
  const worst = worstFirst.find((v) => own.some((c) => c.verdict === v)) ?? "skip";
  const sign = worst === "pass" ? "✓" : worst === "known" ? "~" : "✗";
  const score = judged.length ? `${sign} ${judged.filter((c) => c.verdict === "pass").length}/${judged.length}` : "skip";
  const pick = button(score, () => {
    for (const name of ["shell", "integration", "theme"]) byId(name).value = facets[name](own[0])[0];
    filter();
  }, worst);
  pick.setAttribute("aria-label", `${cellName(own[0])}: ${worst}, ${score}`);
  return make("td", "", pick);
}

/** @param {string} integration */
function grid(integration) {
  const own = cases.filter((c) => c.integration === integration);
  const shells = distinct(own.map((c) => c.shell));
  const rows = distinct(own.map((c) => c.theme)).map((theme) => {
    const themed = own.filter((c) => c.theme === theme);
    return make("tr", "", make("th", "", theme), ...shells.map((shell) => gridCell(themed.filter((c) => c.shell === shell))));
  });
  const head = make("tr", "", ...[integration, ...shells].map((name) => make("th", "", name)));
  return make("table", "", make("thead", "", head), make("tbody", "", ...rows));
}

/** @type {(title: string, ...content: Node[]) => HTMLElement} */
const titled = (title, ...content) => make("div", "", make("h3", "", title), ...content);

/** @type {(list: Shown[] | null, faults: Fault[]) => HTMLElement} */
function commands(list, faults) {
  const blocks = (list ?? []).map((c) => make("pre", faults.some((f) => f.step === c.step) ? "wrong" : "",
    make("b", "", `$ ${c.command}\n`), c.output.replace(/([^\n])$/, "$1\n"), make("span", "faint", c.ending + (c.step ? ` step ${c.step}` : ""))));
  const box = make("div", "box", ...(blocks.length ? blocks : ["none"]));
  box.tabIndex = 0;
  return box;
}

/** @param {Frame[]} frames */
function player(frames) {
  const lines = frames.map((f, i) => {
    const line = make("div", f.kind, make("span", "", f.t.toFixed(3)), make("span", "", String(f.at)), make("span", "", f.kind),
      make("span", "", f.text, make("span", "faint", f.meaning ? `  (${f.meaning})` : "")));
    line.setAttribute("role", "option");
    line.onclick = () => go(i);
    return line;
  });
  const list = make("div", "timeline", ...lines);
  const screen = make("pre", "screen");
  const slider = Object.assign(make("input", ""), { type: "range", min: "0", max: String(frames.length - 1), oninput: () => go(Number(slider.value)) });
  const title = make("h3", "");
  let now = 0;

  /** @param {number} index */
  function go(index) {
    lines[now].removeAttribute("aria-selected");
    now = Math.max(0, Math.min(index, frames.length - 1));
    const { at, size, cursor } = frames[now];
    /** @type {string[]} */
    const rows = Object.assign([], ...frames.slice(0, now + 1).map((f) => f.rows));
    screen.textContent = Array.from({ length: size[1] }, (_, y) => rows[y] ?? "").join("\n");
    title.textContent = `The screen at byte ${at} (${size.join("×")}, cursor in row ${cursor[0] + 1}, column ${cursor[1] + 1})`;
    slider.value = String(now);
    lines[now].setAttribute("aria-selected", "true");
    list.scrollTop = lines[now].offsetTop - list.clientHeight / 2;
  }
  const nextFault = () => {
    const faults = frames.flatMap((f, i) => (f.kind === "fault" ? [i] : []));
    go(faults.find((i) => i > now) ?? faults[0] ?? frames.length);
  };

  list.tabIndex = 0;
  list.setAttribute("role", "listbox");
  list.setAttribute("aria-label", "Timeline");
  slider.setAttribute("aria-label", "Place in the timeline");
  list.onkeydown = (event) => {
    const by = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1, PageDown: 20, PageUp: -20, End: Infinity, Home: -Infinity }[event.key];
    if (!by) return;
    event.preventDefault();
    go(now + by);
  };
  const stepper = make("div", "stepper", button("Back", () => go(now - 1)), button("Step", () => go(now + 1)), slider, button("Next fault", nextFault));
  return { element: make("div", "pair", titled("Timeline (the arrow keys step)", list), make("div", "", title, screen, stepper)), nextFault };
}

/** @type {(c: Case, into: HTMLElement) => void} */
function explain(c, into) {
  const faults = c.faults ?? [];
  /** @type {(title: string, text?: string) => void} */
  const section = (title, text) => void (text && into.append(titled(title, make("pre", "box", text))));
  if (c.simulated) into.append(make("pre", "known", `simulated: ${c.simulated.join(", ")}`));
  if (c.reason) into.append(make("pre", "", c.reason));
  for (const f of faults) {
    into.append(make("pre", "", make("b", "fault", `${f.blame}'s fault`), ` (${f.step ? `step ${f.step}, ` : ""}byte ${f.offset}) `, make("b", "", f.kind), `: ${f.detail}`));
  }
  section("From the golden to the answers", c.diff);
  section("The screen when it stopped", c.screen?.join("\n"));
  const e = c.evidence;
  if (e) into.append(make("div", "pair", titled("Expected", commands(e.expected, faults)), titled(`Actual, from ${c.subject || "no subject"}`, commands(e.actual, []))));
  if (e?.frames) {
    const { element, nextFault } = player(e.frames);
    into.append(element);
    nextFault();
  }
  section("Repeat it", c.again);
  section("Accept it", c.accept);
  if (e?.cast) {
    const download = c.recording?.split(/[/\\:]/).pop() || "recording.cast";
    into.append(make("p", "", Object.assign(make("a", "", "Save the recording"), { download, href: `data:application/octet-stream;base64,${e.cast}` })));
  } else if (c.recording && c.verdict !== "pass") {
    section("The recording, which is too much for this page", c.recording);
  }
  if (into.childElementCount === 1) into.append(make("p", "faint", "Everything held."));
}

/** @param {Case} c */
function row(c) {
  const kinds = distinct((c.faults ?? []).map((f) => `${f.blame}: ${f.kind}`)).join(", ");
  const details = make("details", "", make("summary", "", make("b", c.verdict, c.verdict),
    make("b", "", c.scenario + (c.repeat ? ` #${c.repeat}` : "")), make("span", "", cellName(c)), make("span", "faint", kinds)));
  details.addEventListener("toggle", () => explain(c, details), { once: true });
  return details;
}

const ordered = [...cases].sort((a, b) => worstFirst.indexOf(a.verdict) - worstFirst.indexOf(b.verdict));
let matching = ordered;

function showMore() {
  const list = byId("list");
  const rows = matching.slice(list.childElementCount, list.childElementCount + 200).map(row);
  list.append(...rows);
  byId("more").hidden = list.childElementCount >= matching.length;
  byId("matching").value = `${matching.length} of ${cases.length} cases`;
  return rows[0];
}

function filter() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const chosen = Object.entries(facets).map(([name, facet]) => ({ facet, value: byId(name).value })).filter(({ value }) => value);
  /** @param {Case} c */
  const text = (c) => [c.scenario, cellName(c), c.reason, ...(c.faults ?? []).map((f) => `${f.kind} ${f.detail}`)].join(" ").toLowerCase();
  matching = ordered.filter((c) => chosen.every(({ facet, value }) => facet(c).includes(value)) && words.every((word) => text(c).includes(word)));
  byId("list").replaceChildren();
  showMore();
}

for (const verdict of worstFirst) {
  const count = cases.filter((c) => c.verdict === verdict).length;
  if (count) byId("counts").append(make("span", verdict, `${count} ${verdict}`));
}
byId("grids").append(...distinct(cases.map((c) => c.integration)).map(grid));
for (const [name, facet] of Object.entries(facets)) {
  byId(name).append(new Option("all", ""), ...distinct(cases.flatMap(facet)).map((value) => new Option(value, value)));
}
byId("filters").oninput = filter;
byId("filters").onreset = () => setTimeout(filter);
byId("filters").onsubmit = (event) => event.preventDefault();
byId("more").onclick = () => showMore().querySelector("summary")?.focus();
document.onkeydown = (event) => {
  if (event.key !== "/" || event.target === byId("search")) return;
  event.preventDefault();
  byId("search").focus();
};
const first = showMore();
if (first && worstFirst.indexOf(ordered[0].verdict) < worstFirst.indexOf("known")) {
  first.open = true;
  first.dispatchEvent(new Event("toggle"));
}
