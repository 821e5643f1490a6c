// Files, which are on a disk in Node and on a server in a browser.
import {nodeModule} from "./for_bundlers.js";

const IS_NODE = Boolean(Reflect.get(globalThis, "process")) && !Reflect.get(globalThis, "document");

/** @type {(place: string | URL) => Promise<URL>} */
export async function urlOf(place) {
    if (place instanceof URL)
        return place;
    if (typeof place !== "string")
        throw new TypeError(`expected a path or a URL, found ${place}`);
    if (!IS_NODE)
        return new URL(place, globalThis.document ? document.baseURI : location.href);
    return /^(file|https?):/.test(place) ? new URL(place) : (await nodeModule("node:url")).pathToFileURL(place);
}

/** @type {(url: URL) => Promise<Uint8Array>} */
export async function readBytes(url) {
    if (IS_NODE && url.protocol === "file:")
        return (await nodeModule("node:fs/promises")).readFile(url);
    const response = await fetch(url);
    if (!response.ok)
        throw new Error(`${url}: cannot be read: the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
}

/** A browser offers it as a download.
 * @type {(path: string, text: string) => Promise<void>} */
export async function writeText(path, text) {
    if (IS_NODE)
        return (await nodeModule("node:fs/promises")).writeFile(path, text);
    const href = URL.createObjectURL(new Blob([text], {type: "application/octet-stream"}));
    Object.assign(document.createElement("a"), {href, download: path}).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** @type {(path: string) => string[]} */
const stepsOf = path => path.split("/").reduce((steps, step) =>
    step === ".." && steps.length > 0 && steps[steps.length - 1] !== ".." ? steps.slice(0, -1)
        : step === "." || step === "" ? steps : [...steps, step], /** @type {string[]} */ ([]));

/** What the level in `file` calls the file that its project calls `path`.
 * @type {(path: string, file: string) => string} */
export function pathSeenFrom(path, file) {
    if (!path || path.startsWith("/"))
        return path;
    const to = stepsOf(path), from = stepsOf(file).slice(0, -1);
    let shared = 0;
    while (shared < from.length && from[shared] === to[shared])
        shared++;
    const isKnown = !from.includes("..", shared) && !file.startsWith("/"); // or else the project's folder would count
    return (isKnown ? [...from.slice(shared).fill(".."), ...to.slice(shared)] : to).join("/");
}
