// Draws the grid of cases and opens them. Users' text only ever enters the page as text nodes.
"use strict";

/**
 * @typedef {{side: "Both" | "Expected" | "Found", number: number, spans: {text: string, changed: boolean}[]}} DiffLine
 * @typedef {{lines: DiffLine[], lines_before: number, expected_after: number, found_after: number}} Diff
 * @typedef {{title: string, lines: string[], bytes_before: number, bytes_after: number}} Excerpt
 * @typedef {[message: string, rerun: string, detail: {diff: Diff | null, hints: string[], excerpts: Excerpt[]} | null]} Failure
 * @typedef {[name: string, verdict: string, tone: string, cpu: number, wall: number, kib: number, cached: boolean, failure: Failure | null]} Case
 * @typedef {{timeLimit: number, memoryLimit: number, cases: Case[]}} Data
 * @typedef {Data & {body: HTMLElement, card: HTMLElement, strip: HTMLElement, source: string, cells: HTMLElement[]}} Solution
 * @typedef {{solution: Solution, position: number}} Place
 */

/** @type {(selector: string, scope?: ParentNode) => HTMLElement} */
const select = (selector, scope = document) => /** @type {HTMLElement} */ (scope.querySelector(selector));

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** @type {(ms: number) => string} */
const showTime = (ms) => (ms < 999.5 ? `${+ms.toFixed(ms < 9.95 ? 1 : 0)} ms` : `${+(ms / 1000).toFixed(2)} s`);

/** @type {(bytes: number) => string} */
function showSize(bytes) {
  const power = [1, 2, 3].filter((power) => bytes >= 1024 ** power).length;
  return `${+(bytes / 1024 ** power).toFixed(Math.max(0, power - 1))} ${["B", "KiB", "MiB", "GiB"][power]}`;
}

/** @type {(item: Case) => boolean} */
const isUnexpected = ([, , tone]) => tone === "bad" || tone === "odd";

// What opens under a solution.

/** @type {(used: number, limit: number, show: (value: number) => string) => HTMLElement} */
function gauge(used, limit, show) {
  const share = limit > 0 ? Math.min(1, used / limit) : 0;
  const bar = make("div", `bar ${share < 0.5 ? "calm" : share < 1 ? "warn" : "bad"}`);
  bar.style.setProperty("--share", String(share));
  return make("td", "", `${show(used)} `, make("small", "", `of ${show(limit)}`), bar);
}

/** @type {(className: string, title: string, content: HTMLElement) => HTMLElement} */
const titled = (className, title, content) => make("div", className, make("h3", "", title), content);

/** @type {(diff: Diff) => HTMLElement} */
function diffBlock({ lines, lines_before, expected_after, found_after }) {
  /** @type {(tone: string, gutter: string, ...parts: (Node | string)[]) => HTMLElement} */
  const row = (tone, gutter, ...parts) => make("div", tone, make("span", "gutter", gutter), ...parts);
  const looks = { Both: ["", " "], Expected: ["good", "-"], Found: ["bad", "+"] };
  const rows = lines.map(({ side, number, spans }) => {
    const parts = spans.map(({ text, changed }) => (changed ? make("mark", "", text) : text));
    return row(looks[side][0], `${number} ${looks[side][1]}`, ...parts);
  });
  if (lines_before) rows.unshift(row("muted", "…", `${lines_before} before`));
  if (expected_after + found_after) {
    rows.push(row("muted", "…", `${expected_after} more expected, ${found_after} more found`));
  }
  return titled("diff", "- expected, + found", make("pre", "", ...rows));
}

/** @type {(excerpt: Excerpt) => HTMLElement} */
function excerptBlock({ title, lines, bytes_before, bytes_after }) {
  const text = make("pre", "", lines.length ? lines.join("\n") : make("span", "muted", "(empty)"));
  if (bytes_before) text.prepend(make("div", "muted", `… ${showSize(bytes_before)} before`));
  if (bytes_after) text.append(make("div", "muted", `… ${showSize(bytes_after)} more`));
  return titled("excerpt", title, text);
}

/** How each of a problem's solutions did on one case. @type {(card: HTMLElement, name: string) => HTMLElement} */
function sideBySide(card, name) {
  const rows = solutions.filter((solution) => solution.card === card).flatMap((solution) =>
    solution.cases.filter((item) => item[0] === name).map(([, verdict, tone, cpu, , kib]) => {
      const figures = [gauge(cpu, solution.timeLimit, showTime), gauge(kib * 1024, solution.memoryLimit * 1024, showSize)];
      const badge = make("td", "", make("span", `badge ${tone}`, verdict));
      const source = make("th", "", make("code", "", solution.source));
      return make("tr", "", badge, source, ...(verdict === "SKIP" ? [make("td", ""), make("td", "")] : figures));
    }),
  );
  return titled("whole approaches", "On this case", make("table", "", make("tbody", "", ...rows)));
}

/** @type {(place: Place) => HTMLElement} */
function panel({ solution, position }) {
  const [name, verdict, tone, , wall, , cached, failure] = solution.cases[position];
  const remark = verdict === "SKIP" ? "not run" : cached ? "cached" : `${showTime(wall)} of wall time`;
  const headline = make("p", "", make("span", `badge ${tone}`, verdict), make("b", "", `case ${name}`));
  headline.append(make("span", "", failure?.[0] ?? ""), make("small", "", remark));
  const parts = [headline];
  if (failure) {
    const [, rerun, detail] = failure;
    if (detail?.diff) parts.push(diffBlock(detail.diff));
    parts.push(...(detail?.excerpts ?? []).map(excerptBlock));
    parts.push(...(detail?.hints ?? []).map((hint) => make("p", "", make("span", "badge warn", "hint"), hint)));
    if (!detail && verdict !== "JE") parts.push(make("p", "muted", "Only a solution's first failures keep their details."));
    parts.push(titled("whole rerun", "Run it again", make("pre", "", rerun)));
  }
  const content = make("div", "panel", ...parts, sideBySide(solution.card, name));
  content.setAttribute("role", "region");
  content.setAttribute("aria-label", `Case ${name}`);
  const cell = make("td", "", content);
  cell.setAttribute("colspan", "5");
  return make("tr", "under", make("td", ""), cell);
}

// The grid.

/** @type {Map<EventTarget?, Place>} */
const places = new Map();

/** @type {(solution: Solution) => void} */
function drawStrip(solution) {
  solution.strip.classList.toggle("dense", solution.cases.length > 300);
  solution.cases.forEach(([name, verdict, tone, cpu, , , cached, failure], position) => {
    const cell = make("button", cached ? `${tone} cached` : tone, failure ? verdict[0] : "");
    cell.tabIndex = position === 0 ? 0 : -1;
    cell.ariaLabel = `${name}: ${verdict}`;
    if (cpu > solution.timeLimit / 20) cell.style.setProperty("--share", (cpu / solution.timeLimit).toFixed(2));
    places.set(cell, { solution, position });
    solution.cells.push(solution.strip.appendChild(cell));
  });
}

const bodies = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".solution"));
/** @type {Solution[]} */
const solutions = /** @type {Data[]} */ (JSON.parse(select("#cases").textContent ?? "")).map((data, index) => {
  const body = bodies[index];
  const card = /** @type {HTMLElement} */ (body.closest(".problem"));
  return { ...data, body, card, strip: select(".strip", body), source: select("code", body).textContent ?? "", cells: [] };
});

/** @type {{cell: HTMLElement, row: HTMLElement}?} */
let opened = null;

function closePanel() {
  opened?.row.remove();
  opened?.cell.removeAttribute("aria-expanded");
  opened = null;
}

/** A strip is one stop for the Tab key. @type {(solution: Solution, cell: HTMLElement | undefined) => void} */
function makeTabStop(solution, cell) {
  solution.strip.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
  cell?.setAttribute("tabindex", "0");
}

/** @type {(cell: HTMLElement | undefined, open: boolean) => void} */
function visit(cell, open) {
  const place = cell && places.get(cell);
  if (!cell || !place) return;
  makeTabStop(place.solution, cell);
  if (open) {
    closePanel();
    opened = { cell, row: place.solution.body.appendChild(panel(place)) };
    cell.setAttribute("aria-expanded", "true");
    select(".panel", opened.row).scrollIntoView({ block: "nearest" });
  }
  cell.focus();
}

/** @type {(solution: Solution) => HTMLElement[]} */
const shownCells = (solution) => (solution.body.hidden ? [] : solution.cells.filter((cell) => !cell.hidden));

/** The cell that an arrow key, Home or End leads to. @type {(place: Place, key: string) => HTMLElement | undefined} */
function neighbour({ solution, position }, key) {
  const cells = shownCells(solution);
  const at = cells.indexOf(solution.cells[position]);
  if (key === "Home" || key === "End") return cells.at(key === "Home" ? 0 : -1);
  const step = key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1;
  if (key === "ArrowLeft" || key === "ArrowRight") return cells[at + step];
  const columns = getComputedStyle(solution.strip).gridTemplateColumns.split(" ").length;
  if (cells[at + step * columns]) return cells[at + step * columns];
  const shown = solutions.filter((other) => !other.body.hidden && other.cells.some((cell) => !cell.hidden));
  const next = shown[shown.indexOf(solution) + step];
  const others = next ? shownCells(next) : [];
  return others[Math.min(at % columns, others.length - 1)];
}

/** Opens the next failure, or the one before. @type {(from: EventTarget?, step: number) => void} */
function visitFailure(from, step) {
  const start = places.has(from) ? from : opened?.cell;
  const stops = solutions.flatMap(({ body, cells, cases }) =>
    cells.filter((cell, position) => cell === start || (!body.hidden && isUnexpected(cases[position]))),
  );
  const at = stops.findIndex((cell) => cell === start);
  visit(stops.at((at < 0 ? Math.min(step, 0) : at + step) % stops.length), true);
}

// Filters and keys.

const search = /** @type {HTMLInputElement} */ (select("#search"));
const failuresOnly = /** @type {HTMLInputElement} */ (select("#failures"));

function filterSolutions() {
  const words = search.value.trim().toLowerCase();
  for (const { body, card } of solutions) {
    const isNamed = `${select("h2", card).textContent} ${select("code", body).title}`.toLowerCase().includes(words);
    body.hidden = !isNamed || (failuresOnly.checked && !body.classList.contains("faulty"));
  }
  const shown = new Set(solutions.filter(({ body }) => !body.hidden).map(({ card }) => card));
  for (const { card } of solutions) card.hidden = !shown.has(card);
  select("#nothing").hidden = shown.size > 0;
}

function filterCases() {
  for (const solution of solutions.filter(({ body }) => body.classList.contains("faulty"))) {
    solution.cells.forEach((cell, position) => {
      cell.hidden = failuresOnly.checked && !isUnexpected(solution.cases[position]);
    });
    makeTabStop(solution, solution.cells.find((cell) => !cell.hidden));
  }
  if (opened?.cell.hidden) closePanel();
  filterSolutions();
}

/** @type {(event: MouseEvent) => void} */
function onClick({ target }) {
  const button = /** @type {Element} */ (target).closest("button");
  if (button?.dataset.case) {
    visit(solutions.find(({ body }) => body.contains(button))?.cells[+button.dataset.case], true);
  } else if (button && button === opened?.cell) closePanel();
  else if (button) visit(button, true);
}

/** @type {(event: KeyboardEvent) => void} */
function onKey(event) {
  const { key, target } = event;
  const place = places.get(target);
  if (event.ctrlKey || event.metaKey || event.altKey || target === search) return;
  if (place && /^(Arrow|Home|End)/.test(key)) visit(neighbour(place, key), opened !== null);
  else if (key === "n" || key === "p") visitFailure(target, key === "n" ? 1 : -1);
  else if (key === "f") failuresOnly.click();
  else if (key === "/") search.focus();
  else if (key === "Escape") {
    opened?.cell.focus();
    closePanel();
  } else return;
  event.preventDefault();
}

/** Tooltips are made when they are needed. @type {(event: MouseEvent) => void} */
function onHover({ target }) {
  const place = places.get(target);
  if (!place) return;
  const [name, verdict, , cpu, , kib, cached] = place.solution.cases[place.position];
  const figures = verdict === "SKIP" ? "" : `, ${showTime(cpu)}, ${showSize(kib * 1024)}${cached ? ", cached" : ""}`;
  place.solution.cells[place.position].title = `${name}: ${verdict}${figures}`;
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}

if (solutions.length > 0) {
  solutions.forEach(drawStrip);
  select("#controls").hidden = false;
  select("#theme").addEventListener("click", switchTheme);
  search.addEventListener("input", filterSolutions);
  failuresOnly.addEventListener("change", filterCases);
  document.addEventListener("click", onClick);
  document.addEventListener("keydown", onKey);
  document.addEventListener("mouseover", onHover);
}
