// Phaser is timed in a real browser, and so Tilestep is too.
const {withPage} = await import(new URL("browser.mjs", import.meta.url).href);

await withPage(async (/** @type {any} */ page, /** @type {string} */ site) => {
    await page.goto(site + "moves.html");
    const rows = await (await page.waitForFunction("window.rows", null, {timeout: 120000})).jsonValue();
    for (const row of rows)
        console.log(JSON.stringify(row));
});
