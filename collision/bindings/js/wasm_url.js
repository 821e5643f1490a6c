// Bundlers know this form, and take the file along.
export const WASM_URL = new URL("tilestep.wasm", import.meta.url);
