// Comes first in JupyterLite's service worker.

// See storage.js.
self.addEventListener("message", () => self.clients.claim());

// JupyterLite never answers a file operation that fails, as on a full disk, and the kernel would wait for ever.
// This answer becomes an OSError there.
{
  const PATIENCE_MS = 5000;
  const { respondWith } = FetchEvent.prototype;
  const failure = () => new Promise((resolve) => {
    const fail = () => resolve(new Response("", { status: 500 }));
    self.onmessage = ({ data }) => data === "full" && fail();
    setTimeout(fail, PATIENCE_MS);
  });
  FetchEvent.prototype.respondWith = function (answer) {
    respondWith.call(this, this.request.url.endsWith("/api/drive") ? Promise.race([answer, failure()]) : answer);
  };
}

// A browser may keep a file for days without asking, so it would miss a new build, or mix it with the old.
// JupyterLite's own scripts are named after their content.
{
  const { fetch } = self;
  self.fetch = (request) => fetch(request, /\/(build|extensions)\/.*[.=][0-9a-f]{7,}\b/.test(request.url) ? {} : { cache: "no-cache" });
}
