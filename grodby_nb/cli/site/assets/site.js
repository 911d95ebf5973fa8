// Chooses the language. On a table's page it also starts JupyterLite out of sight, and runs the page's cell.

const LANGUAGES = ["en", "da"];
const asked = [new URLSearchParams(location.search).get("language"), ...navigator.languages];
const language = asked.map((each) => each?.split("-")[0]).find((each) => LANGUAGES.includes(each)) ?? "en";
// JupyterLite sets the language of <html> itself.
document.body.lang = language;
if (asked[0]) for (const link of document.querySelectorAll("nav a")) link.search = `language=${language}`;
// As `grodby` does. JupyterLab alone shows a list of files, which a single tap does not open.
document.querySelector("a[href^='lab/']")?.setAttribute("href", `lab/?path=${{ en: "play", da: "spil" }[language]}.ipynb`);

const starting = document.querySelector("#starting");

// Waits for a step of the start, while the bar creeps towards the share that is done after it.
async function until(share, isDone) {
  const bar = starting.querySelector("progress");
  const creeping = setInterval(() => (bar.value += (share - bar.value) / 12), 500);
  while (!isDone()) await new Promise((resolve) => setTimeout(resolve, 50));
  clearInterval(creeping);
  bar.value = share;
}

async function start() {
  await import("./config-utils.js");
  let app;
  await until(0.2, () => (window.jupyterapp?.started.then(() => (app = window.jupyterapp)), app));
  const panel = await app.commands.execute("console:create", { kernelPreference: { name: "python" } });
  let isReady = false;
  panel.sessionContext.ready.then(() => panel.sessionContext.session.kernel.info).then(() => (isReady = true));
  await until(0.7, () => isReady);
  panel.console.inject(`language = "${language}"\n${document.body.dataset.cell}`);
  const find = (selector) => panel.node.querySelector(selector);
  await until(1, () => find(".gb-screen, [data-mime-type$='.stderr']"));
  if (!find(".gb-screen")) throw find("[data-mime-type$='.stderr']").textContent;
  document.querySelector("main").append(find(".gb-table"));
  starting.remove();
  // A language that is chosen at the table must outlast a reload.
  new MutationObserver(([{ target }]) => {
    document.body.lang = target.lang;
    document.querySelector("body > nav a").search = `language=${target.lang}`;
    history.replaceState(null, "", `?language=${target.lang}`);
  }).observe(document.querySelector(".gb-screen"), { attributeFilter: ["lang"] });
}

function fail(reason) {
  starting.querySelector("p").hidden = false;
  starting.querySelector("code").textContent = String(reason).trim().split("\n").pop();
}

if (starting) {
  addEventListener("unhandledrejection", ({ reason }) => fail(reason));
  addEventListener("error", ({ target }) => target.src && fail(target.src), { capture: true });
  // Pyodide waits for ever if its download breaks off.
  setTimeout(() => (starting.querySelector("p").hidden = false), 120_000);
  start().catch(fail);
}
