// The 2-D map of cells, and the ways to colour it.

// Okabe and Ito's colours and Tol's, made for colour-blind readers, with the most different first.
// Where there are many groups, the names on the map and the legend's picking out carry the meaning.
const PALETTE = [
  "#0072b2", "#e69f00", "#882255", "#56b4e9", "#009e73", "#d55e00", "#cc79a7", "#332288", "#bbaa33", "#44aa99",
  "#117733", "#ee8866", "#aa4499", "#6699cc", "#663300", "#99bb55", "#222222", "#ffaabb", "#225555", "#9988dd",
];
const NO_COLOUR = "#b4bcc4";
const FADED = "#e6eaee";
const STATUS_COLOURS = new Map([["matched", "#8fc3e6"], ["ambiguous", "#e69f00"], ["unmatched", "#661133"]]);
const CONFIDENCE_COLOURS = ["#e0c020", "#7cbf5a", "#21918c", "#3b528b", "#2d0a4e"];
const NO_LABEL = "no label";

const textAt = (column, cell) => column.names[column.codes[cell]];

/** Clusters that were paired share a name, and so a colour. */
function pairedNames(view) {
  const partners = groupBy(view.pairs.filter((pair) => pair.confirmed), (pair) => pair.left);
  return new Map([...partners].flatMap(([left, pairs]) => {
    const names = [left, ...pairs.map((pair) => pair.right)];
    return names.map((name) => [name, names.join(" + ")]);
  }));
}

/** Fifths of the cells, since confidences crowd into a range that differs from one data set to the next. */
function byConfidence(map) {
  const sorted = Int32Array.from(map.confidence).sort();
  const lows = [...new Set(CONFIDENCE_COLOURS.map((_, fifth) => sorted[Math.floor((fifth * sorted.length) / 5)]))];
  const order = lows.map((low, i) => [low, (lows[i + 1] ?? sorted.at(-1) + 1) - 1].map((end) => (end / 100).toFixed(2)).join(" to "));
  return { groupOf: (cell) => order[lows.findLastIndex((low) => low <= map.confidence[cell])], order, colours: CONFIDENCE_COLOURS.slice(-lows.length) };
}

/** For each way to colour: a cell's group and, where they are not the usual ones, the groups' order and colours. */
function colourings(view) {
  const map = view.map;
  const paired = pairedNames(view);
  return {
    Modality: { groupOf: (cell) => assay(textAt(map.modality, cell)), order: map.modality.names.map(assay) },
    Sample: { groupOf: (cell) => textAt(map.sample, cell) },
    Cluster: { groupOf: (cell) => paired.get(textAt(map.cluster, cell)) ?? textAt(map.cluster, cell), named: true },
    ...(map.label.names.some(Boolean) && { Label: { groupOf: (cell) => textAt(map.label, cell) || NO_LABEL, named: true } }),
    Status: { groupOf: (cell) => textAt(map.status, cell), order: [...STATUS_COLOURS.keys()], colours: [...STATUS_COLOURS.values()] },
    Confidence: byConfidence(map),
  };
}

/** The largest groups get the colours that are easiest to tell apart, and a name in `given` keeps the one it has. */
function colouredGroups(map, colouring, given) {
  const members = groupBy(map.x.keys(), colouring.groupOf);
  const order = colouring.order ?? [...members.keys()].sort((a, b) => (a === NO_LABEL) - (b === NO_LABEL) || byName(a, b));
  for (const name of given.keys()) if (!members.has(name)) given.delete(name);
  for (const name of colouring.order ?? [...order].sort((a, b) => members.get(b).length - members.get(a).length)) {
    if (given.has(name)) continue;
    const taken = new Set(given.values());
    given.set(name, name === NO_LABEL ? NO_COLOUR : PALETTE.find((colour) => !taken.has(colour)) ?? PALETTE[given.size % PALETTE.length]);
  }
  return order
    .map((name, i) => ({ name, cells: members.get(name), colour: colouring.colours?.[i] ?? given.get(name) }))
    .filter((group) => group.cells);
}

/** Where a group's name goes: on the cell nearest its median, or just above a group so small that the name would hide it. */
function namePlace(map, cells, pixel) {
  const [x, y] = [map.x, map.y].map((axis) => Int32Array.from(cells, (cell) => axis[cell]).sort()[cells.length >> 1]);
  const distance = (cell) => Math.hypot(map.x[cell] - x, map.y[cell] - y);
  const nearest = cells.reduce((best, cell) => (distance(cell) < distance(best) ? cell : best));
  const reach = Float32Array.from(cells, distance).sort()[Math.floor(0.9 * cells.length)];
  return reach < 24 * pixel ? [x, y + reach + 11 * pixel] : [map.x[nearest], map.y[nearest]];
}

/** Axes that hold every cell, at one scale in both directions. */
function mapAxes(map, width, height) {
  const [xs, ys] = [map.x, map.y].map((axis) => [axis.reduce((a, b) => Math.min(a, b)), axis.reduce((a, b) => Math.max(a, b))]);
  const unit = 1.12 * Math.max((xs[1] - xs[0]) / width, (ys[1] - ys[0]) / height);
  const axis = ([low, high], pixels) => ({ show: false, min: (low + high - unit * pixels) / 2, max: (low + high + unit * pixels) / 2 });
  return { xAxis: axis(xs, width), yAxis: axis(ys, height), grid: { left: 0, right: 0, top: 0, bottom: 0 } };
}

function mapOptions(map, groups, named, picked, width, height) {
  // Groups are drawn in turns, a part of each at a time, or the last would hide the others.
  const turns = Math.ceil(24 / groups.length);
  const layers = Array.from({ length: turns }, (_, turn) =>
    groups.map((group) => ({ group, cells: group.cells.filter((_, i) => i % turns === turn) }))).flat();
  layers.sort((a, b) => (a.group === picked) - (b.group === picked));
  const isShown = (group) => !picked || group === picked;
  // Dots under 4 pixels are drawn as squares, which must be small enough not to look it.
  const room = 0.45 * Math.min(width, height) / Math.sqrt(map.x.length);
  const size = room >= 4 ? Math.min(7, room) : Math.max(1.2, Math.min(2.2, room));
  const dots = layers.map(({ group, cells }) => ({
    type: "scatter",
    large: true,
    largeThreshold: 1,
    progressive: 0,
    symbolSize: size,
    itemStyle: { color: isShown(group) ? group.colour : FADED, opacity: 0.85 },
    data: cells.map((cell) => [map.x[cell], map.y[cell]]),
  }));
  const axes = mapAxes(map, width, height);
  const labelled = named ? groups.filter((group) => isShown(group) && group.name !== NO_LABEL) : [];
  const names = {
    type: "scatter",
    silent: true,
    z: 5,
    symbolSize: 1,
    itemStyle: { color: "transparent", opacity: 1 },
    labelLayout: { hideOverlap: true },
    label: { show: true, formatter: (point) => point.name, color: INK, fontSize: 11, fontWeight: 600, backgroundColor: "#ffffffd0", padding: [2, 4], borderRadius: 3 },
    data: labelled.map((group) => ({ name: group.name, value: namePlace(map, group.cells, (axes.xAxis.max - axes.xAxis.min) / width) })),
  };
  return {
    ...axes,
    series: [...dots, names],
    toolbox: saveButton("map"),
    dataZoom: [{ xAxisIndex: 0 }, { yAxisIndex: 0 }].map((axis) => ({ ...axis, type: "inside", filterMode: "none" })),
    tooltip: tooltip((point) => {
      const cell = layers[point.seriesIndex].cells[point.dataIndex];
      return [
        textAt(map.label, cell) || textAt(map.cluster, cell),
        `${assay(textAt(map.modality, cell))} cell of ${textAt(map.sample, cell)}, in ${textAt(map.cluster, cell)}`,
        `${textAt(map.status, cell)}, confidence ${(map.confidence[cell] / 100).toFixed(2)}`,
      ];
    }),
  };
}

/** The map's card, and a function that shows a view in it. The reader's choice of colours outlasts updates. */
function mapCard() {
  const [controls, canvas, legend, note] = [el("div"), el("div.map", { role: "img" }), el("div.legend"), el("p.note")];
  const drawChart = chartIn(canvas);
  // A plain turn of the wheel scrolls the page.
  canvas.addEventListener("wheel", (event) => event.ctrlKey || event.stopPropagation(), { capture: true, passive: true });
  canvas.addEventListener("mousewheel", (event) => event.ctrlKey || event.stopPropagation(), { capture: true, passive: true });
  const given = {};
  let wanted;
  let pickedName;

  function show(view) {
    const map = view.map;
    const ways = colourings(view);
    const chosen = [wanted, view.summary.verdict === "ambiguous" && "Status", "Label", "Modality"].find((name) => ways[name]);
    const groups = colouredGroups(map, ways[chosen], (given[chosen] ??= new Map()));
    const picked = groups.find((group) => group.name === pickedName);
    const change = (colouring, name) => {
      [wanted, pickedName] = [colouring, name];
      show(view);
    };
    controls.replaceChildren(choices(Object.keys(ways), chosen, (name) => change(name)));
    legend.replaceChildren(...groups.map((group) => {
      const swatch = el("i");
      swatch.style.background = group.colour;
      return el("button", swatch, group.name, {
        type: "button",
        title: plural(group.cells.length, "cell") + " drawn",
        ariaPressed: String(group === picked),
        onclick: () => change(chosen, group === picked ? undefined : group.name),
      });
    }));
    const drawn = map.x.length < map.cells
      ? `A random sample of ${count(map.x.length)} of the ${count(map.cells)} cells.`
      : `All ${count(map.cells)} cells.`;
    const meaning = chosen === "Label" ? "Labels are given ones, or else transferred." : "Distances between islands mean little.";
    note.textContent = `${drawn} ${meaning} Click a name to pick it out; Ctrl and the wheel zoom.`;
    canvas.ariaLabel = `Map of the cells, coloured by ${chosen.toLowerCase()}`;
    drawChart((width, height) => mapOptions(map, groups, ways[chosen].named, picked, width, height));
  }

  return { node: el("section.card.cells", el("header", el("h2", "Map"), controls), canvas, legend, note), show };
}
