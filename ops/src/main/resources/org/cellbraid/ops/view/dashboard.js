// Keeps the dashboard current by asking the JSON API again and again.

const POLL_MILLIS = 2000;
const PATIENCE_MILLIS = 20000;

const showProject = projectPage(byId("project"));
let overview = { projects: [], rejections: [] };
let chosenName;
// The last view that came, or the reason why it did not, and the request that is under way.
let loaded = {};
let loading;

async function ask(path, signal) {
  const response = await fetch(path, { signal });
  if (response.ok) return response.json();
  const reason = await response.json().then((body) => body.error, () => undefined);
  throw new Error(reason ?? `${response.status} ${response.statusText}`);
}

const pathOf = (project, part) => `api/projects/${encodeURIComponent(project.name)}/${part}`;

async function loadView(project) {
  const key = [currentEpoch(project).number, project.revision].join();
  if (loading?.name === project.name) return;
  if (loaded.name === project.name && (loaded.key === key || Date.now() < loaded.restUntil)) return;
  const request = (loading = { name: project.name, start: Date.now() });
  const outcome = await ask(pathOf(project, "view")).then((view) => ({ view, key }), (error) => ({ error: error.message }));
  if (loading !== request) return;
  loading = undefined;
  // A view places every cell, so an open page rests three times as long as the last one took.
  const rest = Math.max(3 * (Date.now() - request.start), outcome.error ? PATIENCE_MILLIS : 0);
  loaded = { name: project.name, restUntil: Date.now() + rest, ...outcome };
  show();
}

function heading(project, { view, error }) {
  const epoch = currentEpoch(project)?.number;
  const behind = view && view.summary.epoch !== epoch ? `; epoch ${view.summary.epoch} is shown` : "";
  const waiting = epoch && !view && (error ? "The alignment cannot be shown: " + error : "Placing the cells on the map…");
  const line = (epoch ? `Epoch ${epoch}: ` : "") + project.detail + behind;
  redraw(byId("heading"), [project.name, project.phase, line, waiting], () => [
    el("header.title",
      el("h1", project.name),
      chip(project.phase),
      el("p.note", line[0].toUpperCase() + line.slice(1)),
      epoch && el("a.button", "Download results", { href: pathOf(project, "export"), download: "" })),
    waiting && el("section.card.empty", el("p.note", waiting)),
  ]);
}

function show() {
  const named = (name) => overview.projects.find((each) => encodeURIComponent(each.name) === name);
  const project = named(location.hash.slice(1)) ?? named(chosenName) ?? overview.projects[0];
  chosenName = project && encodeURIComponent(project.name);
  showProjects(overview.projects, project);
  redraw(byId("unaddressed"), overview.rejections, (receipts) => rejectionsCard("Rejected records that named no project", receipts));
  byId("project").hidden = !project;
  if (!project) return redraw(byId("heading"), null, welcome);
  const epoch = currentEpoch(project);
  const own = epoch && loaded.name === project.name ? loaded : {};
  heading(project, own);
  showProject(own.view, project);
  if (epoch) loadView(project);
}

async function poll() {
  const signal = AbortSignal.timeout(PATIENCE_MILLIS);
  const answers = await Promise.all([ask("api/projects", signal), ask("api/activity", signal)]).catch((error) => {
    showState("bad", "Not answering", [`What is shown may be out of date (${error.message}).`]);
  });
  document.body.classList.toggle("stale", !answers);
  if (!answers) return;
  overview = answers[0];
  byId("live").textContent = "Updated " + new Date().toLocaleTimeString();
  showHealth(overview);
  showActivity(answers[1]);
  show();
}

async function keepPolling() {
  try {
    if (!document.hidden) await poll();
  } finally {
    setTimeout(keepPolling, POLL_MILLIS);
  }
}

addEventListener("hashchange", show);
keepPolling();
