// Elements, tables, numbers and charts. Text enters the page only as text nodes, so no name can become markup.

const INK = "#1c2733";
const MUTED = "#5a6876";
const BLUE = "#0072b2";
const FONT = getComputedStyle(document.body).fontFamily;

// A symbol goes with each colour, for readers who cannot tell the colours apart.
const SYMBOLS = { good: "✓", warn: "?", bad: "✕", busy: "…", plain: "" };
const TONES = {
  aligned: "good", ambiguous: "warn", unsupported: "bad",
  settled: "plain", provisional: "busy", aligning: "busy", waiting: "busy", failed: "bad",
};

/** An element from "tag.class.class". A plain object among the children gives properties; false and null are skipped. */
function el(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const child of children.flat(2)) {
    if (child?.constructor === Object) Object.assign(node, child);
    else if (child || child === 0) node.append(child);
  }
  return node;
}

const byId = (id) => document.getElementById(id);

const drawnFrom = new WeakMap();

/** Draws a node again only when its data has changed, so that selected text and scrolling survive an update. */
function redraw(node, data, draw) {
  const key = JSON.stringify(data ?? null);
  if (drawnFrom.get(node) === key) return;
  drawnFrom.set(node, key);
  const scrolled = node.querySelector(".scroll")?.scrollTop ?? 0;
  node.replaceChildren(...[draw(data)].flat().filter(Boolean));
  node.querySelector(".scroll")?.scrollTo(0, scrolled);
}

function card(title, note, ...body) {
  return el("section.card", el("h2", title), note && el("p.note", note), body);
}

function chip(text, tone = TONES[text]) {
  return el("span.chip." + tone, `${SYMBOLS[tone]} ${text}`.trim());
}

function figure(value, label) {
  return el("div.figure", el("strong", value), el("span", label));
}

/** Each column is [title, the cell of a row, an optional class]. Columns that are false are left out. */
function table(rows, ...allColumns) {
  const columns = allColumns.filter(Boolean);
  const cell = (tag, kind, content) => el(kind ? `${tag}.${kind}` : tag, content);
  return el("div.scroll", { tabIndex: 0 }, el("table",
    el("thead", el("tr", columns.map(([title, , kind]) => cell("th", kind, title)))),
    el("tbody", rows.map((row) => el("tr", columns.map(([, of, kind]) => cell("td", kind, of(row))))))));
}

/** Buttons of which one is pressed. */
function choices(names, chosen, choose) {
  return el("div.choices", { role: "group" }, names.map((name) =>
    el("button", name, { type: "button", ariaPressed: String(name === chosen), onclick: () => choose(name) })));
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const count = (number) => number.toLocaleString("en");
const plural = (number, thing) => `${count(number)} ${thing}${number === 1 ? "" : "s"}`;
const digits = (number) => Number(number).toLocaleString("en", { maximumSignificantDigits: 3 });
const pValue = (p) => Number(p).toLocaleString("en", { maximumSignificantDigits: 2 });
const percent = (share) => Number(share).toLocaleString("en", { style: "percent", maximumFractionDigits: 1 });
const when = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
const byName = new Intl.Collator("en", { numeric: true }).compare;
const assay = (modality) => (["rna", "atac"].includes(modality) ? modality.toUpperCase() : modality);

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

/** A chart that follows its node's size. The returned function draws it, from the options that a width and height give. */
function chartIn(node) {
  let chart;
  let optionsFor;
  const draw = () => {
    if (!optionsFor || node.clientWidth === 0) return;
    chart ??= echarts.init(node, null, { devicePixelRatio: Math.max(2, devicePixelRatio) });
    chart.resize();
    const options = optionsFor(node.clientWidth, node.clientHeight);
    chart.setOption({ animation: false, textStyle: { fontFamily: FONT }, ...options }, { notMerge: true });
  };
  new ResizeObserver(draw).observe(node);
  return (options) => {
    optionsFor = options;
    draw();
  };
}

/** A tooltip of lines of text. It is built as elements, since ECharts would read a string as HTML. */
function tooltip(linesOf, trigger = "item") {
  return {
    trigger,
    confine: true,
    transitionDuration: 0,
    formatter: (point) => el("div.tip", linesOf(point).filter(Boolean).map((line) => el("div", line))),
  };
}

const saveButton = (name) => ({
  right: 0,
  top: 0,
  itemSize: 14,
  feature: { saveAsImage: { name, title: "Save", pixelRatio: 3 } },
});
