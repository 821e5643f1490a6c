// Files, which are on a disk in Node and on a server in a browser.

const IS_NODE = Boolean(Reflect.get(globalThis, "process")) && !Reflect.get(globalThis, "document");

/** The name is not in the call, so that a bundler for browsers leaves it alone.
 * @type {(name: string) => Promise<any>} */
const nodeModule = name => import(/* webpackIgnore: true */ /* @vite-ignore */ name);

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
