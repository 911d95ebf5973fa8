// Runs before JupyterLite. The kernel's files reach the browser's storage through a service worker, which must
// be in charge of the page before the kernel starts. If it cannot be, the kernel keeps its files in memory, and
// the table says so.

const script = document.getElementById("jupyter-config-data");

async function checkStorage() {
  const answer = (request, event) => new Promise((resolve, reject) => {
    request[event] = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });
  const opening = indexedDB.open("grodby-check");
  opening.onupgradeneeded = () => opening.result.createObjectStore("check");
  const writing = (await answer(opening, "onsuccess")).transaction("check", "readwrite");
  writing.objectStore("check").put(crypto.getRandomValues(new Uint8Array(65536)), 0);
  // A full storage can still be read, if it holds anything.
  await answer(writing, "oncomplete").catch(async (error) => {
    const name = `JupyterLite Storage - ${new URL(".", import.meta.url).pathname}`;
    if (!(await indexedDB.databases()).some((each) => each.name === name)) throw error;
  });
}

async function startWorker() {
  const { serviceWorker } = navigator;
  const url = new URL("service-worker.js?enableCache=false", import.meta.url).href;
  // Without this, JupyterLite takes the worker for an old one, and stops every worker on the host.
  localStorage.setItem(`${url}-version`, "LITE_VERSION");
  const registration = await serviceWorker.register(url);
  // After a hard refresh, the worker is there but not in charge.
  registration.active?.postMessage("claim");
  while (serviceWorker.controller?.scriptURL !== url) await new Promise((resolve) => (serviceWorker.oncontrollerchange = resolve));
}

// Does without the worker. JupyterLite writes its settings into the page just before it starts.
function overrule(change) {
  const observer = new MutationObserver(() => {
    observer.disconnect();
    const settings = JSON.parse(script.textContent);
    settings.disabledExtensions = [...(settings.disabledExtensions ?? []), "@jupyterlite/application-extension:service-worker-manager"];
    script.textContent = JSON.stringify({ ...settings, ...change });
  });
  observer.observe(script, { childList: true });
}

const memory = ["memoryStorageDriver"];
const IN_MEMORY = { enableMemoryStorage: true, contentsStorageDrivers: memory, settingsStorageDrivers: memory, workspacesStorageDrivers: memory };
await checkStorage().then(
  () => startWorker().catch(() => overrule({})),
  () => overrule(IN_MEMORY),
);

// JupyterLite asks the host what a folder holds in the middle of a file operation, which then fails on a slow
// network. Only the top folder has files on the host, so its list is fetched now, and no other ever.
{
  const { fetch } = window;
  const folders = new URL("api/contents/", import.meta.url).href;
  const top = await (await fetch(`${folders}all.json`, { cache: "no-cache" })).text();
  window.fetch = async (request, options) => {
    const url = new URL(request.url ?? request, location).href;
    if (!url.startsWith(folders)) return fetch(request, options);
    return new Response(url === `${folders}all.json` ? top : '{"content": []}');
  };
}

// Or else each move on a full disk would wait for the worker's patience to run out.
addEventListener("unhandledrejection", ({ reason }) => {
  if (reason?.name === "QuotaExceededError") navigator.serviceWorker?.controller?.postMessage("full");
});
