// Carries requests to the library in web workers: one for long work, so that the other is always free.

import { t } from "./language.js";

async function compile() {
  const response = await fetch("worker/shisan_bg.wasm");
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  // Streaming would need the host to know the type of the file.
  const module = await WebAssembly.compile(await response.arrayBuffer());
  // Only now, so that the module is not fetched twice at once. The page works without it.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
  return module;
}

const workers = compile().then((module) =>
  [0, 1].map(() => {
    const worker = new Worker("worker/main.js", { type: "module" });
    const failure = new Promise((resolve) => worker.addEventListener("error", resolve));
    worker.postMessage(module);
    return { worker, failure };
  }),
);

/** @type {import("./types.js").Send} */
export async function send(request, hear, signal) {
  const { worker, failure } = (await workers)[signal ? 1 : 0];
  if (signal?.aborted) return;
  // A busy worker hears no message, but can see that this address is gone: see worker/host.js.
  const ticket = signal && URL.createObjectURL(new Blob());
  const revoke = () => ticket && URL.revokeObjectURL(ticket);
  signal?.addEventListener("abort", revoke);
  const { port1: replies, port2 } = new MessageChannel();
  worker.postMessage({ request, ticket }, [port2]);
  try {
    await new Promise((resolve, reject) => {
      replies.onmessage = ({ data }) => (data === null ? resolve(null) : hear(data));
      failure.then(() => reject(new Error(t("noAnswer"))));
    });
  } finally {
    replies.close();
    revoke();
  }
}
