// Opens a game's page or script: plain scripts, and modules that import each other and Phaser.
const fs = require("fs"), path = require("path"), vm = require("vm");
const {Page, locate} = require("./browser.js");

/** @type {(page: Page, file: string, source: string) => Promise<void>} */
async function runModule(page, file, source) {
    const context = page.dom.getInternalVMContext(), modules = new Map();
    /** @type {(names: Record<string, unknown>) => any} */
    const holding = names => {
        const made = new vm.SyntheticModule(Object.keys(names), () => {
            Object.entries(names).forEach(([name, value]) => made.setExport(name, value));
        }, {context});
        return made;
    };
    /** @type {(name: string, importer: {identifier: string}) => any} */
    const link = (name, importer) => {
        if (/(^|\/)phaser(@[^/]*|(\.esm)?(\.min)?\.js)?$/.test(name))
            return holding({...page.loadPhaser(), default: page.loadPhaser()});
        const found = /^[./]/.test(name) ? page.fileAt(name, importer.identifier) : "";
        if (!found || !fs.existsSync(found))
            throw new Error(`${importer.identifier} imports "${name}": build the game, and name the built index.html`);
        if (!modules.has(found))
            modules.set(found, /\.[cm]?js$/.test(found)
                ? new vm.SourceTextModule(fs.readFileSync(found, "utf8"), {context, identifier: found})
                : holding({default: found.endsWith(".json") ? page.window.JSON.parse(fs.readFileSync(found, "utf8"))
                    : path.relative(page.folder, found)}));
        return modules.get(found);
    };
    if (/\.tsx?$/.test(file))
        throw new Error(`${file} is TypeScript: build the game, and name the built index.html`);
    const main = new vm.SourceTextModule(source, {context, identifier: file});
    await main.link(link);
    await main.evaluate();
}

/** @type {(file: string) => Promise<Page>} */
async function openGame(file) {
    const text = fs.readFileSync(file, "utf8"), isPage = /\.html?$/i.test(file);
    const page = new Page(path.dirname(file), isPage ? text : "");
    const {document, Event} = page.window;
    if (document.readyState !== "complete")
        await new Promise(resolve => page.window.addEventListener("load", resolve));
    if (!isPage) {
        page.loadPhaser();
        page.window.require = (/** @type {string} */ name) => name === "phaser" ? page.window.Phaser : undefined;
        if (/^\s*(import|export)\b/m.test(text))
            await runModule(page, file, text);
        else
            page.run(file);
    }
    const scripts = [...document.querySelectorAll("script:not([nomodule])")];
    for (const script of scripts.filter(each => /^(|.*javascript)$/.test(each.type))) {
        const address = script.getAttribute("src"), own = address && page.fileAt(address);
        const published = /\/npm\/((@[^/]+\/)?[^/@]+)/.exec(address);
        if (!address)
            page.run(file, script.textContent + "\n");
        else if (own && fs.existsSync(own))
            page.run(own);
        else if (/(^|\/)phaser(@[^/]*|(-arcade-physics)?(\.min)?\.js)?$/.test(address))
            page.loadPhaser();
        else if (published)
            page.run(locate(published[1], page.folder));
        else
            console.error(`${address} is not a file of the game, and was not loaded.`);
    }
    for (const script of scripts.filter(each => each.type === "module")) {
        const own = script.getAttribute("src") && page.fileAt(script.getAttribute("src"));
        await runModule(page, own || file, own ? fs.readFileSync(own, "utf8") : script.textContent);
    }
    document.dispatchEvent(new Event("DOMContentLoaded", {bubbles: true}));
    page.window.dispatchEvent(new Event("load"));
    await page.settle();
    return page;
}

module.exports = {openGame};
