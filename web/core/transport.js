// Carries requests to `shisan gui`. The static build puts bindings/wasm/web/transport.js here.

import { t } from "./language.js";

/** @type {import("./types.js").Send} */
export async function send(request, hear, signal) {
  const unreachable = () => Promise.reject(new Error(t("unreachable")));
  const response = await fetch("app", { method: "POST", body: request, signal }).catch(unreachable);
  if (!response.ok || !response.body) throw new Error(await response.text());
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { done, value } = await reader.read().catch(unreachable);
    if (done) return;
    const lines = value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    lines.forEach((line) => hear(line));
  }
}
