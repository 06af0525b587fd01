// The cluster-to-cluster heat map: scores by genes where there are any, and where clusters' cells go.

const HEAT_COLOURS = ["#f3f7fa", "#a9cfe8", "#3f93c6", "#08457e"];

const testLines = (test) => (test
  ? [`p ${pValue(test.assignment_p)} against random assignments`, `p ${pValue(test.shuffled_genes_p)} against shuffled genes`]
  : []);

/** One grid for each kind of value and each two modalities, by the name of its button. */
function heatGrids(view) {
  const modalityOf = new Map(view.clusters.map((cluster) => [cluster.name, cluster.modality]));
  const several = Object.keys(view.summary.cells).length > 2;
  const kinds = [
    { name: "Genes", entries: view.pairs, value: (pair) => pair.score, format: digits,
      note: "How well two clusters agree in their marker genes. ✓ paired and confirmed; ✕ paired, but not confirmed. Point at a square for p-values and genes." },
    { name: "Cells", entries: view.flows, value: (flow) => flow.share, format: percent, most: 1,
      note: "The share of each row's cells whose best counterpart is in each column. "
        + (view.summary.verdict === "ambiguous" ? "This is only one of the competing alignments." : "One dark square in a row is a clean match.") },
  ];
  return new Map(kinds.flatMap((kind) => {
    const known = kind.entries.filter((entry) => modalityOf.has(entry.left) && modalityOf.has(entry.right));
    const sides = (entry) => [entry.left, entry.right].map((name) => assay(modalityOf.get(name))).join("–");
    return [...groupBy(known, sides)].map(([name, entries]) => [several ? `${kind.name} ${name}` : kind.name, { ...kind, entries }]);
  }));
}

/** Rows and columns beside their strongest partners, so that agreement lies on the diagonal. */
function heatOrder(grid) {
  const strength = (entry) => (entry.confirmed ? Infinity : grid.value(entry));
  const following = (order, side, other) => [...groupBy(grid.entries, (entry) => entry[side])]
    .map(([name, entries]) => [name, order.indexOf(entries.reduce((a, b) => (strength(b) > strength(a) ? b : a))[other])])
    .sort((a, b) => a[1] - b[1])
    .map(([name]) => name);
  const columns = following([...new Set(grid.entries.map((entry) => entry.left))].sort(byName), "right", "left");
  return { rows: following(columns, "left", "right"), columns };
}

function heatOptions(view, grid, width) {
  const { rows, columns } = heatOrder(grid);
  const most = grid.most ?? (Math.max(...grid.entries.map(grid.value)) || 1);
  const labelOf = new Map(view.clusters.map((cluster) => [cluster.name, cluster.label]));
  const titled = (name) => (labelOf.get(name) ? `${labelOf.get(name)} · ${name}` : name);
  const axis = (data, axisLabel) => ({
    type: "category", data, axisLine: { show: false }, axisTick: { show: false },
    axisLabel: { color: MUTED, fontSize: 11, interval: data.length > 40 ? "auto" : 0, ...axisLabel },
  });
  const shortened = (text, letters) => (text.length > letters ? text.slice(0, letters - 1) + "…" : text);
  const rowTitle = (name) => (labelOf.get(name) ? `${shortened(labelOf.get(name), width > 420 ? 18 : 10)} · ${name}` : name);
  return {
    grid: { left: 4, right: 4, top: 26, bottom: 40, containLabel: true },
    xAxis: axis(columns, { rotate: 90 }),
    yAxis: { ...axis(rows, { formatter: rowTitle }), inverse: true },
    toolbox: saveButton("clusters"),
    visualMap: {
      min: 0, max: most, text: [grid.format(most), "0"], inRange: { color: HEAT_COLOURS }, hoverLink: false,
      orient: "horizontal", right: 0, bottom: 0, itemWidth: 10, itemHeight: 120, textStyle: { color: MUTED, fontSize: 11 },
    },
    tooltip: tooltip(({ data: { entry } }) => [
      `${titled(entry.left)} and ${titled(entry.right)}`,
      grid.most ? `${percent(entry.share)} of the cells` : `score ${digits(entry.score)}`,
      ...testLines(entry.test),
      entry.top_genes?.join(", "),
    ]),
    series: [{
      type: "heatmap",
      progressive: 0,
      itemStyle: { borderColor: "#fff", borderWidth: 1 },
      data: grid.entries.map((entry) => ({
        entry,
        value: [columns.indexOf(entry.right), rows.indexOf(entry.left), grid.value(entry)],
        label: { show: Boolean(entry.test), formatter: entry.confirmed ? SYMBOLS.good : SYMBOLS.bad, color: grid.value(entry) > most / 2 ? "#fff" : INK },
      })),
    }],
  };
}

/** The heat map's card, and a function that shows a view in it. */
function heatCard() {
  const [controls, canvas, note] = [el("div"), el("div.heat", { role: "img", ariaLabel: "Heat map of clusters against clusters" }), el("p.note")];
  const node = el("section.card.clusters", el("header", el("h2", "Cluster to cluster"), controls), canvas, note);
  const drawChart = chartIn(canvas);
  let wanted;

  function show(view) {
    const grids = heatGrids(view);
    node.hidden = grids.size === 0;
    if (node.hidden) return;
    const chosen = grids.has(wanted) ? wanted : [...grids.keys()][0];
    controls.hidden = grids.size === 1;
    controls.replaceChildren(choices([...grids.keys()], chosen, (name) => {
      wanted = name;
      show(view);
    }));
    note.textContent = grids.get(chosen).note;
    drawChart((width) => heatOptions(view, grids.get(chosen), width));
  }

  return { node, show };
}
