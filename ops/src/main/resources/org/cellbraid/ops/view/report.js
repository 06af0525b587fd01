// The report: the project view of the data that the page holds.

const reported = JSON.parse(byId("view").textContent);
const { project, epoch, provisional, verdict } = reported.summary;
if (project) byId("origin").textContent = `Project ${project}, epoch ${epoch}${provisional ? ", provisional" : ""}`;
document.title = `${project ?? "Cellbraid report"}: ${verdict}`;
projectPage(byId("project"))(reported);
