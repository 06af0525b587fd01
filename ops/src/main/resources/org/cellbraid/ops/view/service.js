// The operator's part of the dashboard: health, lag, throughput, disk and the list of projects.

function bytes(number) {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, number)) / 3));
  return `${digits(number / 1000 ** power)} ${["B", "kB", "MB", "GB", "TB"][power]}`;
}

function reading(title, value, note) {
  return [el("h2", title), el("strong", value), el("p.note", note)];
}

function showState(tone, state, notes) {
  byId("health").className = "tile " + tone;
  redraw(byId("health"), [state, notes], () => [el("h2", "Service"), el("strong", `${SYMBOLS[tone]} ${state}`), ...notes.map((note) => el("p.note", note))]);
}

function showHealth({ health, projects }) {
  const aligning = projects.filter((project) => project.phase === "aligning").length;
  const work = aligning > 0 ? `Aligning ${plural(aligning, "project")}` : "Up to date";
  if (health.problems.length > 0) showState("bad", "Needs attention", health.problems);
  else showState("good", "Healthy", [health.lag > 0 ? "Taking samples in" : work]);
  redraw(byId("lag"), health.lag, (lag) => reading("Lag", count(lag), lag === 1 ? "record waiting" : "records waiting"));
  redraw(byId("disk"), [bytes(health.free_bytes), bytes(health.disk_bytes), bytes(health.store_bytes)],
    ([free, all, store]) => reading("Disk", free + " free", `of ${all}; the store takes ${store}`));
}

const sparks = { lag: chartIn(byId("lag-chart")), cells: chartIn(byId("throughput-chart")) };

function showActivity({ intervals }) {
  redraw(byId("throughput"), sum(intervals.map((interval) => interval.cells)), (cells) => reading("Throughput", count(cells), "cells in 10 min"));
  for (const [field, thing] of [["lag", "record"], ["cells", "cell"]]) {
    sparks[field](() => ({
      grid: { left: 0, right: 0, top: 2, bottom: 2 },
      xAxis: { type: "category", data: intervals.map((interval) => new Date(interval.time).toLocaleTimeString()), axisLabel: { show: false }, axisTick: { show: false }, axisLine: { lineStyle: { color: NO_COLOUR } } },
      yAxis: { show: false, minInterval: 1 },
      tooltip: tooltip(([point]) => [`${point.name}: ${plural(point.value, thing)}`], "axis"),
      series: [{ type: "bar", barCategoryGap: 0, color: BLUE, data: intervals.map((interval) => interval[field]) }],
    }));
  }
}

const currentEpoch = (project) => project.epochs.find((epoch) => epoch.exportable);

function showProjects(projects, chosen) {
  const rows = projects.map((project) => ({
    name: project.name,
    phase: project.phase,
    verdict: currentEpoch(project)?.verdict,
    cells: sum(Object.values(project.cells)),
    rejections: project.rejections.length,
    chosen: project === chosen,
  }));
  redraw(byId("projects"), rows, () => rows.length > 0 && [el("h2", "Projects"), el("div.scroll", rows.map((row) =>
    el("a", { href: "#" + encodeURIComponent(row.name), ariaCurrent: String(row.chosen) },
      el("b", row.name),
      el("small", plural(row.cells, "cell"), row.rejections > 0 && `, ${row.rejections} rejected`),
      el("span", row.verdict && chip(row.verdict), row.phase !== "settled" && chip(row.phase)))))]);
}

function welcome() {
  return el("section.card.empty",
    el("h2", "No projects yet"),
    el("p", "A project begins with its first sample, and is aligned once it has two assays. This page will show it by itself."),
    el("pre", "cellbraid submit --project blood --sample donor-1 \\\n  rna=rna.h5ad atac=atac.h5ad --annotation genes.gtf.gz"),
    el("p.note", "To see it work on simulated samples, run “cellbraid demo”."));
}
