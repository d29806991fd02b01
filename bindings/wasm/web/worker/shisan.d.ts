// What the build generates from src/lib.rs.

export function initSync(options: { module: WebAssembly.Module }): void;
export function answer(request: string): void;
