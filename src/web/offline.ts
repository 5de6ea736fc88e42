// The service worker of a static site. The network comes first, so that a pupil sees what the teacher has just put up.

/** `ichigo site` writes this above the script. Paths are relative to the site. */
export interface Offline {
  /** Changes with any of the assets. */
  readonly version: string;
  readonly assets: readonly string[];
  /** The programs' many small files, a byte a character. Fetching each would take hundreds of requests. */
  readonly small: Readonly<Record<string, string>>;
}

interface WorkerEvent {
  readonly request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

declare const OFFLINE: Offline;
declare const self: {
  readonly registration: ServiceWorkerRegistration;
  readonly clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

/** A weak Wi-Fi neither answers nor fails. */
const PATIENCE_MS = 2000;
const { scope } = self.registration;
/** Sites on one host share the caches. */
const FAMILY = `ichigo ${scope} `;
const CACHE = FAMILY + OFFLINE.version;

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll(OFFLINE.assets.map((path) => new Request(scope + path, { cache: "no-cache" })));
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  for (const name of await caches.keys()) if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  await self.clients.claim();
}

async function answer(request: Request, path: string): Promise<Response> {
  const fresh = fetch(request, { cache: "no-cache" });
  const patience = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh.catch(() => undefined), patience]);
  if (response?.ok) return response;
  const small = OFFLINE.small[path];
  if (small !== undefined) return new Response(Uint8Array.from(small, (byte) => byte.charCodeAt(0)));
  return (await caches.match(scope + path, { cacheName: CACHE, ignoreVary: true })) ?? fresh;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  const path = url.slice(scope.length).replace(/^index\.html|[?#].*/g, "");
  const isOurs = OFFLINE.assets.includes(path) || Object.hasOwn(OFFLINE.small, path);
  if (method === "GET" && url.startsWith(scope) && isOurs) event.respondWith(answer(event.request, path));
});
