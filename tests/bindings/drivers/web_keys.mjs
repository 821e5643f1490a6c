// Usage: web_keys.mjs PAGE. Plays a page with the keys of a line of standard input held in each frame. It then presses
// R, keeps the download, writes screenshot.png and prints the page's status.
import {readFileSync} from "node:fs";
import {withPage} from "./browser.mjs";

/** @type {Record<string, string>} */
const CODES = {left: "ArrowLeft", right: "ArrowRight", up: "ArrowUp", down: "ArrowDown", jump: "Space",
    backspace: "Backspace"};

/** In the page: time stands still, until showFrame() lets a sixtieth of a second pass. */
function stopClock() {
    let now = 0.001;
    performance.now = () => 0;
    window.requestAnimationFrame = show => {
        Reflect.set(window, "showFrame", (frames = 1) => show(now += frames * 1000 / 60));
        return 0;
    };
}

await withPage(async (page, site) => {
    await page.addInitScript(stopClock);
    await page.goto(site + process.argv[2]);
    await page.waitForFunction("window.showFrame", null, {polling: 50});
    /** @type {string[]} */
    let held = [];
    for (const line of readFileSync(0, "utf8").split("\n").slice(0, -1)) {
        /** @type {string[]} */
        const keys = line.match(/\w+/g) || [];
        for (const key of new Set([...held, ...keys]))
            if (held.includes(key) !== keys.includes(key))
                await page.keyboard[keys.includes(key) ? "down" : "up"](CODES[key]);
        held = keys;
        await page.evaluate("showFrame()");
    }
    await page.evaluate("showFrame(0)");
    await page.screenshot({path: "screenshot.png"});
    const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("r")]);
    await download.saveAs(download.suggestedFilename());
    console.log(await page.textContent("[role=status]"));
});
