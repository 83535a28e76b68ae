"use strict";
// Everything from the ledger enters the page as a text node, never as markup.

const PAGE = 50;
const FIRST_LABELS = 10;
const MAX_LABELS = 150;

const byId = (id) => document.getElementById(id);
const number = (n) => n.toLocaleString("en");
const tables = Object.entries(JSON.parse(byId("table-data").textContent));
const flips = JSON.parse(byId("flip-data").textContent).map(([id, subject, field, from, to, gold, outcome, text]) => ({
  id, subject, field, from, to, gold, outcome, text,
  words: [id, subject, from, to, gold, text].join("\n").toLowerCase(),
}));
const view = { found: flips, start: 0, cell: null };

function make(name, properties, ...children) {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children);
  return element;
}

// The cells come largest first, so this order puts the commonest flips in the corner of the map.
function busiestLabels(cells) {
  return [...new Set(cells.filter(([from, to]) => from !== to).flatMap(([from, to]) => [from, to]))];
}

function heatCell(field, from, to, n, largest) {
  if (from === to) return make("td", { className: "same" }, n ? number(n) : "");
  if (!n) return make("td", {});
  const heat = Math.sqrt(n / largest);
  const title = `${from} → ${to}: ${number(n)}`;
  const hot = heat > 0.7;
  const button = make("button", { type: "button", title, ariaLabel: title, className: hot ? "hot" : "" }, number(n));
  // Neither dark nor light text reads well on the middle of the scale, so the scale skips it.
  button.style.setProperty("--heat", `${Math.round(hot ? 40 + 60 * heat : 8 + 55 * heat)}%`);
  button.onclick = () => showCell({ field, from, to });
  return make("td", {}, button);
}

function drawHeatMap(box, cells, limit) {
  const all = busiestLabels(cells);
  const labels = all.slice(0, limit);
  const counts = new Map(cells.map(([from, to, n]) => [JSON.stringify([from, to]), n]));
  const largest = cells.find(([from, to]) => from !== to)?.[2] ?? 1;
  const heading = (label, scope) => make("th", { scope, title: label }, make("span", {}, label));
  const cell = (from, to) => heatCell(box.dataset.field, from, to, counts.get(JSON.stringify([from, to])), largest);
  const head = make("tr", {}, make("th", {}, "from ↓ to →"), ...labels.map((label) => heading(label, "col")));
  const rows = labels.map((from) => make("tr", {}, heading(from, "row"), ...labels.map((to) => cell(from, to))));
  const which = labels.length < all.length ? `The ${labels.length} of ${number(all.length)} labels in the commonest flips. ` : "";
  box.classList.toggle("wide", labels.length > FIRST_LABELS);
  box.replaceChildren(
    make("p", { className: "quiet" }, `${which}The diagonal kept its label. Choose a cell to see its items.`),
    make("div", { className: "scroll", tabIndex: 0 }, make("table", {}, make("thead", {}, head), make("tbody", {}, ...rows))),
  );
  if (all.length > FIRST_LABELS) {
    const other = limit === FIRST_LABELS ? MAX_LABELS : FIRST_LABELS;
    const toggle = make("button", { type: "button", className: "more" }, `Show ${Math.min(other, all.length)} labels`);
    toggle.onclick = () => drawHeatMap(box, cells, other);
    box.append(toggle);
  }
}

function showCell(cell) {
  view.cell = cell;
  byId("cell").hidden = !cell;
  if (cell) {
    byId("cell").textContent = `${cell.field}: ${cell.from} → ${cell.to} ✕`;
    for (const id of ["search", "field", "outcome"]) byId(id).value = "";
    byId("flips").scrollIntoView();
  }
  search();
}

function search() {
  const terms = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const wanted = Object.entries({ field: byId("field").value, outcome: byId("outcome").value, ...view.cell });
  view.found = flips.filter(
    (flip) => wanted.every(([key, value]) => !value || flip[key] === value) && terms.every((t) => flip.words.includes(t)),
  );
  showPage(0);
}

function flipRow(flip) {
  const quiet = (text) => make("bdi", { className: "quiet" }, text);
  const outcome = { fixed: "✓ fixed", broken: "✗ broken" }[flip.outcome] ?? flip.outcome.replace("_", " ");
  return make(
    "tr", {},
    make("td", {}, quiet(flip.id), quiet(flip.subject)),
    make("td", { dir: "auto" }, flip.text),
    make("td", {}, make("b", {}, make("bdi", {}, flip.from), " → ", make("bdi", {}, flip.to)), quiet(flip.field)),
    make("td", {}, make("span", {}, outcome), quiet(flip.gold)),
  );
}

function showPage(start) {
  view.start = start;
  const shown = view.found.slice(start, start + PAGE);
  const total = Number(byId("flips").dataset.total);
  const cut = total > flips.length ? ` This page holds the first ${number(flips.length)} of ${number(total)}.` : "";
  const range = `${number(start + 1)}–${number(start + shown.length)} of ${number(view.found.length)} flips.`;
  byId("found").textContent = (shown.length ? range : "No flips match.") + cut;
  byId("rows").replaceChildren(...shown.map(flipRow));
  byId("previous").disabled = start === 0;
  byId("next").disabled = start + PAGE >= view.found.length;
}

function turnPage(pages) {
  showPage(view.start + pages * PAGE);
  byId("flips").scrollIntoView();
}

for (const box of document.querySelectorAll(".heat")) {
  drawHeatMap(box, tables.find(([field]) => field === box.dataset.field)[1], FIRST_LABELS);
}
byId("field").append(...tables.map(([field]) => make("option", { value: field }, field)));
byId("field").hidden = tables.length < 2;
byId("outcome").hidden = !flips.some((flip) => flip.outcome);
for (const id of ["search", "field", "outcome"]) byId(id).oninput = search;
byId("cell").onclick = () => showCell(null);
byId("previous").onclick = () => turnPage(-1);
byId("next").onclick = () => turnPage(1);
showPage(0);
