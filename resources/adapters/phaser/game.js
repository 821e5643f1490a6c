// Runs an unchanged Phaser game for Tilestep: tilestep hunt LEVEL --game 'command:node game.js index.html'.
const path = require("path"), readline = require("readline");
const {findHero, hold, keyDetails, moversOf, perform} = require("./guessing.js");
const {openGame} = require("./scripts.js");
const {Watcher} = require("./watcher.js");

/** @type {(file: string) => Promise<void>} */
async function serve(file) {
    let /** @type {any} */ settings = {}, /** @type {any} */ page, /** @type {any} */ guess, /** @type {any} */ watcher;
    const open = async () => {
        if (page)
            page.window.close();
        return openGame(file).then(opened => page = opened);
    };
    const restart = async () => {
        const {entity = "", keys = {}, level = {}} = settings;
        const unknown = Object.values(keys).find(key => key && !keyDetails(key));
        if (unknown)
            throw new Error(`--keys: there is no key ${unknown}; expected a letter, a digit, or a name like space`);
        const isLevelsName = (level.entities || []).some((/** @type {any} */ known) => known.name === entity);
        const found = guess || await findHero(open, entity, keys) || (isLevelsName && await findHero(open, "", keys));
        guess = found; // eslint-disable-line require-atomic-updates
        if (!guess)
            throw new Error(`no key steers ${entity ? `a body named "${entity}"` : "an Arcade or Matter body"}, also `
                + "after Enter, Space or a click. Name the keys with --keys");
        await perform(await open(), guess.opening);
        for (let frames = 0; frames < 60 && !moversOf(page).some(({name}) => name === guess.hero); frames++)
            await page.frame();
        watcher = new Watcher(page, guess, settings);
        return watcher.firstLine();
    };
    for await (const text of readline.createInterface({input: process.stdin})) {
        const answers = [];
        try {
            const request = JSON.parse(text), {keys = [], frames = 1} = request;
            if (request.op === "restart") {
                settings = {...settings, lean: false, ...request};
                answers.push(await restart());
            } else if (request.op !== "tick" || !watcher) {
                throw new Error('expected "op": "restart", and then "op": "tick"');
            }
            for (let frame = 0; request.op === "tick" && frame < frames; frame++) {
                await hold(page, keys.map((/** @type {string} */ key) => key in guess.keys ? guess.keys[key] : key));
                answers.push(watcher.line(keys));
            }
        } catch (/** @type {any} */ error) {
            console.error(String(error.stack).split("\n").map(line => line.slice(0, 200)).join("\n"));
            answers.push({error: String(error.message || error)});
        }
        process.stdout.write(answers.map(answer => JSON.stringify(answer) + "\n").join(""));
    }
}

if (!require("vm").SourceTextModule) {
    // Node has the loader of modules that a page needs only with this flag.
    const flags = ["--experimental-vm-modules", "--no-warnings"];
    const again = require("child_process")
        .spawnSync(process.execPath, [...flags, ...process.argv.slice(1)], {stdio: "inherit"});
    process.exitCode = again.status === null ? 1 : again.status;
} else {
    const named = path.resolve(process.argv[2] || ".");
    serve(/\.\w+$/.test(named) ? named : path.join(named, "index.html"));
}
