// The view of one project, for the dashboard and the report alike.

function verdictCard({ summary, verdict, pairs }) {
  const tone = TONES[summary.verdict];
  const total = sum(Object.values(summary.cells));
  const matched = sum(Object.values(summary.statuses).map((counts) => counts.matched));
  const tested = pairs.filter((pair) => pair.test);
  return el("section.card.verdict." + tone,
    el("span.symbol", { ariaHidden: "true" }, SYMBOLS[tone]),
    el("div.words", el("h2", verdict.headline), el("p", verdict.explanation), el("p.note", verdict.advice)),
    el("div.figures",
      Object.entries(summary.cells).map(([modality, cells]) => figure(count(cells), assay(modality) + " cells")),
      figure(percent(matched / total), "matched"),
      tested.length > 0 && figure(`${tested.filter((pair) => pair.confirmed).length} of ${tested.length}`, "pairs confirmed")));
}

function warningsCard(warnings) {
  return warnings.length > 0 && el("section.card.warnings", el("h2", "Warnings"), el("ul", warnings.map((warning) => el("li", warning))));
}

/** A cluster's name with its size and, if it has one, its commonest label. */
function clusterCell(clusters, name) {
  const cluster = clusters.find((each) => each.name === name);
  return [el("b", name), cluster && el("small", [cluster.label, plural(cluster.cells, "cell")].filter(Boolean).join(", "))];
}

function pairsCard({ pairs, clusters }) {
  const tested = pairs.filter((pair) => pair.test).sort((a, b) => b.confirmed - a.confirmed || byName(a.left, b.left));
  return tested.length > 0 && card("Cluster pairs",
    "A pair is confirmed if its score beats both random assignments and shuffled genes, and neither cluster is private. Cells can be matched without one.",
    table(tested,
      ["Cluster", (pair) => clusterCell(clusters, pair.left), "name"],
      ["Partner", (pair) => clusterCell(clusters, pair.right), "name"],
      ["Result", (pair) => (pair.confirmed ? chip("confirmed", "good") : chip(pair.test.kept ? "private" : "failed a test", "plain"))],
      ["Score", (pair) => digits(pair.score), "number"],
      ["p, random", (pair) => pValue(pair.test.assignment_p), "number"],
      ["p, shuffled", (pair) => pValue(pair.test.shuffled_genes_p), "number"],
      ["Top genes", (pair) => pair.top_genes.join(", "), "genes"]));
}

function privateCard({ clusters, summary }) {
  if (summary.verdict === "unsupported") return null;
  const orphaned = clusters.filter((cluster) => cluster.unmatched > 0).sort((a, b) => b.unmatched - a.unmatched);
  if (orphaned.length === 0) return card("Private populations", "None was found: no cell is unmatched.");
  return card("Private populations", "Cells that have no counterpart in the other assay. They get no match and no transferred label.",
    table(orphaned,
      ["Cluster", (cluster) => clusterCell(clusters, cluster.name), "name"],
      ["Seen only in", (cluster) => assay(cluster.modality)],
      ["Unmatched cells", (cluster) => count(cluster.unmatched), "number"],
      ["Share of the cluster", (cluster) => percent(cluster.unmatched / cluster.cells), "number"]));
}

function readingsCard({ summary: { readings }, clusters }) {
  if (readings.length < 2) return null;
  const names = [...new Set(readings.flatMap((reading) => reading.clusters.map((pair) => pair.from)))].sort(byName);
  const destinations = (reading, name) => reading.clusters.filter((pair) => pair.from === name).sort((a, b) => b.share - a.share);
  const agree = (name) => new Set(readings.map((reading) => destinations(reading, name)[0]?.to)).size === 1;
  return card("Competing alignments", "Where each takes each cluster. A lower cost is a better fit; the first is the one that was written.",
    table(names,
      ["Cluster", (name) => clusterCell(clusters, name), "name"],
      ...readings.map((reading, i) => [
        `Alignment ${i + 1}, cost ${Number(reading.objective).toPrecision(4)}`,
        (name) => destinations(reading, name).map((pair) => `${pair.to} (${percent(pair.share)})`).join(", "),
      ]),
      ["", (name) => (agree(name) ? chip("agree", "good") : chip("disagree", "warn"))]));
}

/** Takes the service's stored samples, or a summary's inputs brought to the same shape. */
function samplesCard(samples) {
  return samples.length > 0 && card("Samples", null, table(samples,
    ["Sample", (sample) => el("b", sample.name), "name"],
    ["Assay", (sample) => assay(sample.modality)],
    ["Cells kept", (sample) => count(sample.cells), "number"],
    ["Dropped", (sample) => count(sample.dropped), "number"],
    ["Features", (sample) => count(sample.features), "number"],
    ["Checks", (sample) => (sample.notes.length > 0 ? sample.notes.map((note) => el("div", note)) : "Nothing to note"), "prose"],
    samples[0].received_at && ["Received", (sample) => when(sample.received_at), "time"]));
}

function rejectionsCard(title, receipts, setAside = []) {
  const isKept = (receipt) => setAside.some((kept) => kept.id === receipt.id);
  return receipts.length > 0 && card(title, "A rejected request changes nothing. Mend the cause and submit it again.", table(receipts,
    ["Sample", (receipt) => [el("b", receipt.sample || "–"), isKept(receipt) && el("small", "kept for submit --retry")], "name"],
    ["Reason", (receipt) => receipt.reason, "prose"],
    ["Time", (receipt) => when(receipt.time), "time"]));
}

function regroupings({ splits, merges }) {
  return [
    ...splits.map((split) => `${split.whole} split into ${split.parts.join(", ")}`),
    ...merges.map((merge) => `${merge.parts.join(", ")} merged into ${merge.whole}`),
  ].join("; ");
}

function epochsCard(epochs) {
  const sinceLast = (of) => (epoch) => (epoch.number === 1 ? "–" : of(epoch.change));
  return epochs.length > 0 && card("Epochs",
    "Each is one fitted model. A settled epoch is fitted from nothing, so it does not depend on the order in which samples came.",
    table(epochs,
      ["Epoch", (epoch) => [el("b", epoch.number), " ", epoch.settled ? "settled" : "provisional"], "time"],
      ["Verdict", (epoch) => chip(epoch.verdict)],
      ["Cells", (epoch) => count(sum(Object.values(epoch.cells))), "number"],
      ["Evidence", (epoch) => digits(epoch.evidence) + "×", "number"],
      ["Unmatched", (epoch) => percent(epoch.unmatched), "number"],
      ["Moved", sinceLast((change) => percent(change.movement)), "number"],
      ["Kept cluster", sinceLast((change) => percent(change.kept_clusters)), "number"],
      epochs.some((epoch) => regroupings(epoch.change)) && ["Splits and merges", (epoch) => regroupings(epoch.change), "prose"],
      ["Fit", (epoch) => digits(sum(Object.values(epoch.seconds))) + " s", "number"],
      ["Published", (epoch) => when(epoch.published_at), "time"]));
}

function methodsCard({ methods, summary }) {
  const facts = [
    ...Object.entries(summary.parameters),
    ...Object.entries(summary.evidence).map(([name, value]) => ["evidence: " + name, digits(value)]),
    ...[...groupBy(summary.convergence, (run) => run.solver)].map(([solver, runs]) =>
      ["solver: " + solver, `${runs.filter((run) => run.converged).length} of ${plural(runs.length, "run")} converged`]),
    ...summary.inputs.map((input) => [`input: ${input.modality} ${input.sample}`, `${input.source}, checksum ${input.checksum}`]),
  ];
  return card("Methods", null, el("p.methods", methods),
    el("details", el("summary", "Parameters, convergence and inputs"),
      table(facts, ["Name", ([name]) => name, "name"], ["Value", ([, value]) => value, "prose"])));
}

/**
 * Lays a project out in a node, and returns the function that brings it up to date.
 * That takes the view of the alignment, if there is one yet, and the service's status of the project, if there is a service.
 */
function projectPage(root) {
  const [map, heat] = [mapCard(), heatCard()];
  const part = Object.fromEntries(["verdict", "warnings", "readings", "pairs", "private", "samples", "rejections", "epochs", "methods"]
    .map((name) => [name, el("div", { id: name })]));
  const charts = el("div.charts", { hidden: true }, map.node, heat.node);
  root.replaceChildren(part.verdict, part.warnings, charts, part.readings, part.pairs, part.private, part.samples, part.rejections, part.epochs, part.methods);
  let shown;

  function showAlignment(view) {
    charts.hidden = !view?.map;
    const cards = { verdict: verdictCard, readings: readingsCard, pairs: pairsCard, private: privateCard, methods: methodsCard };
    for (const [name, draw] of Object.entries(cards)) redraw(part[name], view && { ...view, map: null }, (data) => data && draw(data));
    if (view?.map) [heat, map].forEach((chart) => chart.show(view));
  }

  return (view, status) => {
    if (view !== shown) showAlignment(view);
    shown = view;
    const inputs = view?.summary.inputs ?? [];
    // The samples' own notes are among a summary's warnings too, and are shown with the samples.
    const notes = new Set(inputs.flatMap((input) => input.notes.map((note) => `${input.source}: ${note}`)));
    redraw(part.warnings, view?.summary.warnings.filter((warning) => !notes.has(warning)) ?? [], warningsCard);
    redraw(part.samples, status?.samples.slice().reverse() ?? inputs.map((input) => ({ ...input, name: input.sample, cells: input.cells - input.dropped })), samplesCard);
    redraw(part.rejections, [status?.rejections ?? [], status?.set_aside], (receipts) => rejectionsCard("Rejections", ...receipts));
    redraw(part.epochs, status?.epochs ?? [], epochsCard);
  };
}
