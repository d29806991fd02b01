// The two ways to serve the page. SHISAN names the program, and SHISAN_SITE a static build to test instead.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { gzipSync } from "node:zlib";

export const ROOT = join(import.meta.dirname, "../..");
export const PROGRAM = process.env.SHISAN ?? join(ROOT, "target/debug/shisan");
export const SITE = process.env.SHISAN_SITE;

const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

export async function startGui(...args) {
  const child = spawn(PROGRAM, ["gui", "--port", "0", "--no-open", ...args], { stdio: ["ignore", "pipe", "ignore"] });
  const [line] = await once(createInterface(child.stdout), "line");
  return { address: /http:\S+/.exec(line)[0], pid: child.pid, stop: () => child.kill() };
}

/** A plain host, with the site in a subfolder as on GitHub Pages. It counts the bytes that it sends. */
export async function startStatic() {
  const packed = new Map();
  const host = { bytes: 0 };
  const server = createServer((request, response) => {
    const name = request.url.replace("/board/", "") || "index.html";
    if (request.headers["if-none-match"]) return response.writeHead(304).end();
    try {
      if (!packed.has(name)) packed.set(name, gzipSync(readFileSync(join(SITE, name))));
    } catch {
      return response.writeHead(404).end();
    }
    host.bytes += packed.get(name).length;
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(200, { "content-type": type, "content-encoding": "gzip", etag: '"1"' }).end(packed.get(name));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return Object.assign(host, { address: `http://127.0.0.1:${server.address().port}/board/`, stop });
}

export const startHost = SITE ? startStatic : startGui;
