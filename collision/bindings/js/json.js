// JSON, for the WebAssembly and for describe().

/** Parses JSON as people save it: UTF-8 or UTF-16, with or without a byte-order mark, comments or trailing commas.
 * What it blanks keeps its length, so the place in an error is right.
 * @type {(content: string | Uint8Array) => any} */
export function parseJson(content) {
    if (typeof content === "string")
        return parseJson(new TextEncoder().encode(content));
    const [first, second] = content;
    const encoding = first === 0xfe || first === 0 ? "utf-16be" : first === 0xff || second === 0 ? "utf-16le" : "utf-8";
    /** @type {(all: string, kept?: string) => string} */
    const blank = (all, kept) => kept || all.replace(/[^\r\n]/g, " ");
    return JSON.parse(new TextDecoder(encoding, {fatal: true}).decode(content)
        .replace(/("[^"\\]*(?:\\.[^"\\]*)*")|\/\/[^\r\n]*|\/\*[^]*?\*\//g, blank)
        .replace(/("[^"\\]*(?:\\.[^"\\]*)*"|[[{]\s*,)|,(?=\s*[\]}])/g, blank));
}

/** Hands out the values of a document one at a time, as host.h says. */
export class JsonValues {
    /** @type {any[]} the next one is last */
    pending = [];
    /** @type {any} the present one, or the length of a list or an object */
    value = null;

    /** Returns what is wrong with the text, if anything.
     * @param {Uint8Array} bytes
     * @param {boolean} isLevel */
    start(bytes, isLevel) {
        try {
            this.pending = [parseJson(bytes)];
        } catch (error) {
            return `not valid JSON: ${/** @type {Error} */ (error).message}`;
        }
        if (isLevel)
            delete this.pending[0]?.layers; // they are most of a file, and play does not need them
        return "";
    }

    /** Returns its Kind. */
    next() {
        const value = this.value = this.pending.pop();
        if (typeof value !== "object" || value === null)
            return ["object", "boolean", "number", "string"].indexOf(typeof value);
        const isList = Array.isArray(value), parts = isList ? value : Object.entries(value).flat();
        for (let index = parts.length; index-- > 0;)
            this.pending.push(parts[index]);
        this.value = isList ? parts.length : parts.length / 2;
        return isList ? 4 : 5;
    }
}
