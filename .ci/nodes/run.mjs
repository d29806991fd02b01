import { readFileSync } from "node:fs";

const module = new WebAssembly.Module(readFileSync(process.argv[2]));
// The module imports only a clock, which a search to a fixed depth does not heed.
const stopped = new Proxy({}, { get: () => () => 0 });
const { exports } = new WebAssembly.Instance(module, new Proxy({}, { get: () => stopped }));
console.log(String(exports.nodes(14)));
