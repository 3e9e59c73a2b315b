// Runs pitu as WebAssembly, off the page's thread. The first message has its
// command line, and pitu itself takes the rest.

/** @type {{Go: new () => {argv: string[], importObject: WebAssembly.Imports, run(instance: WebAssembly.Instance): Promise<void>}, importScripts(path: string): void}} */
const scope = /** @type {any} */ (self);
scope.importScripts("wasm_exec.js");

onmessage = async ({ data }) => {
  try {
    const go = new scope.Go();
    go.argv = ["pitu", ...JSON.parse(data)];
    const response = await fetch("pitu.wasm");
    if (!response.ok) throw new Error(`pitu.wasm: ${response.status} ${response.statusText}`);
    await go.run((await WebAssembly.instantiate(await response.arrayBuffer(), go.importObject)).instance);
    throw new Error("pitu has ended");
  } catch (error) {
    reportError(error);
  }
};
