// Chromium with no window, on a server of its own that has the current folder. CHROMIUM is the program.
import {readFile} from "node:fs/promises";
import {createServer} from "node:http";
import {createRequire} from "node:module";

/** Gives `use` a page, and the address of the folder. An error in the page is thrown at the end.
 * @type {(use: (page: any, site: string) => Promise<void>) => Promise<void>} */
export async function withPage(use) {
    const server = createServer((/** @type {any} */ request, /** @type {any} */ response) => {
        const path = "." + new URL(request.url, "http://localhost").pathname;
        const type = /\.m?js$/.test(path) ? "text/javascript" : path.endsWith(".html") ? "text/html" : "text/plain";
        readFile(path).then((/** @type {Uint8Array} */ bytes) => response.setHeader("Content-Type", type).end(bytes),
            () => response.writeHead(404).end());
    });
    await new Promise(listening => server.listen(0, "127.0.0.1", listening));
    const {chromium} = createRequire(import.meta.url)("playwright-core");
    const browser = await chromium.launch({executablePath: process.env.CHROMIUM, args: ["--disable-quic"]});
    try {
        const page = await browser.newPage({viewport: {width: 1200, height: 700}});
        /** @type {Error[]} */
        const errors = [];
        page.on("pageerror", (/** @type {Error} */ error) => errors.push(error));
        await use(page, `http://127.0.0.1:${server.address().port}/`);
        if (errors.length > 0)
            throw errors[0];
    } finally {
        await browser.close();
        server.close();
    }
}
