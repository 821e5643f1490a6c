// What a game's own bundler must see exactly as it is written.

// Bundlers know this form, and take the file along.
export const WASM_URL = new URL("tilestep.wasm", import.meta.url);

/** The name is not in the call, so that a bundler for browsers leaves it alone.
 * @type {(name: string) => Promise<any>} */
export const nodeModule = name => import(/* webpackIgnore: true */ /* @vite-ignore */ name);
