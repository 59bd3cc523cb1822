// Opens a table's page, and the files that it needs, from the copy that static/js/table.js keeps, when the server
// cannot be reached. It is registered once for each table, with that page as its scope.
const TIMEOUT_MS = 4000;
const PAGE = new URL(registration.scope).pathname;

async function answer(request) {
  const isPage = request.mode === "navigate";
  const copy = await caches.match(isPage ? PAGE : request, { cacheName: PAGE, ignoreVary: true });
  const fresh = fetch(request);
  if (!copy) return fresh;
  if (!isPage) return fresh.then((response) => (response.ok ? response : copy), () => copy);
  const late = new Promise((resolve) => setTimeout(resolve, TIMEOUT_MS));
  const response = await Promise.race([fresh.catch(() => null), late]);
  if ([404, 410].includes(response?.status)) await caches.delete(PAGE);
  return !response || response.status === 429 || response.status >= 500 ? copy : response;
}

addEventListener("install", () => skipWaiting());
addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const isFile = new URL(url).pathname !== PAGE;
  if (method === "GET" && (mode === "navigate" || isFile)) event.respondWith(answer(event.request));
});
