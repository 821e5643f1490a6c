// A web page with no window, no network and no real time, in which Phaser runs as it does in a browser.
const fs = require("fs"), path = require("path"), url = require("url"), vm = require("vm");

/** Finds a package beside the game, where Node is started, or on NODE_PATH.
 * @type {(name: string, folder: string) => string} */
function locate(name, folder) {
    try {
        return require.resolve(name, {paths: [folder, process.cwd(), __dirname]});
    } catch (error) {
        throw new Error(`${name} is not installed: run "npm install --save-dev ${name}" in the game's folder`);
    }
}

/** The size in a PNG, GIF, JPEG, WebP or SVG file.
 * @type {(bytes: any) => number[]} */
function pictureSize(bytes) {
    const head = bytes.toString("latin1", 0, 2000);
    if (head.startsWith("\x89PNG"))
        return [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
    if (head.startsWith("GIF"))
        return [bytes.readUInt16LE(6), bytes.readUInt16LE(8)];
    if (head.startsWith("WEBPVP8X", 8))
        return [bytes.readUIntLE(24, 3) + 1, bytes.readUIntLE(27, 3) + 1];
    if (head.startsWith("WEBPVP8L", 8))
        return [(bytes.readUInt32LE(21) & 0x3fff) + 1, (bytes.readUInt32LE(21) >> 14 & 0x3fff) + 1];
    if (head.startsWith("WEBP", 8))
        return [bytes.readUInt16LE(26) & 0x3fff, bytes.readUInt16LE(28) & 0x3fff];
    for (let at = 2; bytes[at] === 0xff && at + 9 < bytes.length; at += 2 + bytes.readUInt16BE(at + 2))
        if (bytes[at + 1] >= 0xc0 && bytes[at + 1] <= 0xc2)
            return [bytes.readUInt16BE(at + 7), bytes.readUInt16BE(at + 5)];
    return ["width", "height"].map(name => Number((head.match(` ${name}="([\\d.]+)`) || [0, 32])[1]));
}

/** A 2D context that draws nothing.
 * @type {(canvas: any) => object} */
function blankContext(canvas) {
    const nothing = () => ({addColorStop() {}});
    const pixels = (/** @type {number} */ width, /** @type {number} */ height) =>
        ({width, height, data: new Uint8ClampedArray(4 * Math.max(width * height, 1))});
    return new Proxy({
        canvas,
        createImageData: pixels,
        getImageData: (/** @type {number[]} */ ...area) => pixels(area[2], area[3]),
        measureText: (/** @type {string} */ text) =>
            ({width: 8 * text.length, actualBoundingBoxAscent: 12, actualBoundingBoxDescent: 4}),
    }, {get: (target, name) => Reflect.get(target, name) || nothing});
}

/** @type {Map<string, any>} */
const compiled = new Map();

class Page {
    /** @param {string} folder where its files are
     * @param {string} html */
    constructor(folder, html = "") {
        const {JSDOM, VirtualConsole} = require(locate("jsdom", folder));
        const printer = new VirtualConsole();
        for (const kind of ["log", "info", "warn", "error"])
            printer.on(kind, console.error);
        /** @type {unknown} what an event's listener has thrown */
        this.failure = null;
        printer.on("jsdomError", (/** @type {any} */ error) => {
            this.failure = this.failure || (/unhandled/.test(error.type) ? error.cause || error.detail : null);
        });
        this.folder = folder;
        this.dom = new JSDOM(html, {url: "http://localhost/", runScripts: "outside-only", virtualConsole: printer});
        this.window = this.dom.window;
        this.now = 0;
        /** @type {Map<number, {due: number, every?: number, run: Function}>} */
        this.timers = new Map();
        this.lastTimer = 0;
        /** @type {any} */
        this.game = null;
        this.fakeTime();
        this.fakeFiles();
        this.catchGame();
    }

    /** @type {(run: Function, delay?: number, every?: number) => number} */
    later(run, delay = 0, every = undefined) {
        this.timers.set(++this.lastTimer, {due: this.now + delay, every, run});
        return this.lastTimer;
    }

    fakeTime() {
        const cancel = (/** @type {number} */ id) => this.timers.delete(id);
        Object.assign(this.window, {
            setTimeout: (/** @type {Function} */ run, delay = 0, /** @type {any[]} */ ...more) =>
                this.later(() => run(...more), delay),
            setInterval: (/** @type {Function} */ run, delay = 0) => this.later(run, delay, delay),
            requestAnimationFrame: (/** @type {Function} */ run) => this.later(() => run(this.now)),
            clearTimeout: cancel, clearInterval: cancel, cancelAnimationFrame: cancel, focus() {}, scrollTo() {},
        });
        this.window.performance.now = () => this.now;
        this.window.eval(`{
            let seed = 1;
            Math.random = () => (seed = seed * 48271 % 2147483647) / 2147483647;
            const clock = performance, now = () => 1.7e12 + Math.floor(clock.now());
            Date = class extends Date {
                constructor(...given) { super(...(given.length ? given : [now()])); }
                static now() { return now(); }
            };
        }`);
    }

    /** The file that an address names, or nothing if it is on another host.
     * @type {(address: string, from?: string) => string} */
    fileAt(address, from = path.join(this.folder, "index.html")) {
        if (/^([a-z]+:|\/\/)/i.test(address))
            return "";
        const own = address.startsWith("/") ? path.join(this.folder, address.split("?")[0])
            : url.fileURLToPath(new URL(address, url.pathToFileURL(from)));
        const served = path.join(this.folder, "public", path.relative(this.folder, own));
        return [own, own + ".js", served].find(file => fs.existsSync(file) && fs.statSync(file).isFile()) || own;
    }

    fakeFiles() {
        const page = this, window = this.window, blobs = new Map();
        const read = (/** @type {string} */ address) => {
            if (address.startsWith("data:"))
                return Buffer.from(address.slice(address.indexOf(",") + 1), "base64");
            const file = this.fileAt(address);
            if (!blobs.has(address) && !fs.existsSync(file))
                return console.error(`${address} is not a file of the game, and was not loaded.`);
            return blobs.get(address) || fs.readFileSync(file);
        };
        window.URL.createObjectURL = (/** @type {any} */ bytes) => {
            const address = `blob:${blobs.size}`;
            blobs.set(address, Buffer.isBuffer(bytes) ? bytes : Buffer.alloc(0));
            return address;
        };
        window.URL.revokeObjectURL = () => {};
        window.WebSocket = window.navigator.sendBeacon = undefined;
        window.fetch = async (/** @type {any} */ address) => {
            const bytes = read(String(address));
            return new Response(bytes, {status: bytes ? 200 : 404});
        };
        window.XMLHttpRequest = function (/** @type {any} */ request = {}) {
            return Object.assign(request, {
                open: (/** @type {string[]} */ ...words) => request.address = words[1],
                setRequestHeader() {}, overrideMimeType() {},
                send: () => page.later(() => {
                    const bytes = read(request.address), isText = /^(text|json|)$/.test(request.responseType || "");
                    const text = isText && bytes ? bytes.toString() : "";
                    Object.assign(request, {readyState: 4, status: bytes ? 200 : 404, responseText: text});
                    request.response = isText ? text : bytes;
                    request.onload({target: request});
                }),
            });
        };
        Object.defineProperty(window.HTMLImageElement.prototype, "src", {
            get() { return this.getAttribute("src") || ""; },
            set(address) {
                this.setAttribute("src", address);
                const bytes = address && read(address);
                [this.width, this.height] = bytes ? pictureSize(bytes) : [0, 0];
                Object.defineProperties(this, {naturalWidth: {value: this.width, configurable: true},
                    naturalHeight: {value: this.height, configurable: true}});
                page.later(() => this.dispatchEvent(new window.Event(bytes ? "load" : "error")));
            },
        });
        window.CanvasRenderingContext2D = function () {};
        window.HTMLCanvasElement.prototype.getContext = function (/** @type {string} */ kind) {
            return kind === "2d" ? blankContext(this) : null;
        };
        window.HTMLCanvasElement.prototype.getBoundingClientRect = function () {
            return {left: 0, top: 0, x: 0, y: 0, width: this.width, height: this.height};
        };
    }

    /** Phaser makes itself a global as it loads, also from within a bundle. */
    catchGame() {
        const page = this;
        /** @type {any} */
        let phaser;
        Object.defineProperty(this.window, "Phaser", {configurable: true, get: () => phaser, set(loaded) {
            if (loaded === phaser || !(phaser = loaded) || !loaded.Game)
                return;
            const boot = loaded.Game.prototype.boot;
            loaded.Game.prototype.boot = function () {
                page.game = this;
                Object.assign(this.config, {renderType: loaded.CANVAS, hideBanner: true});
                boot.call(this);
                this.renderer.render = () => {}; // the cameras still move
            };
        }});
    }

    /** @type {(file: string, source?: string) => void} */
    run(file, source = undefined) {
        const key = source || file;
        if (!compiled.has(key))
            compiled.set(key, new vm.Script(source || fs.readFileSync(file, "utf8"), {filename: file}));
        compiled.get(key).runInContext(this.dom.getInternalVMContext());
    }

    loadPhaser() {
        if (!this.window.Phaser)
            this.run(path.join(path.dirname(locate("phaser", this.folder)), "../dist/phaser.min.js"));
        return this.window.Phaser;
    }

    /** One sixtieth of a second, and a hair more, so that rounding never costs the physics a step. */
    async frame() {
        this.now += 1000 / 60 + 1e-7;
        for (const [id, timer] of [...this.timers]) {
            if (timer.due > this.now || !this.timers.has(id))
                continue;
            if (timer.every === undefined)
                this.timers.delete(id);
            timer.due += timer.every || 0;
            timer.run();
        }
        if (this.failure)
            throw this.failure;
    }

    /** @type {(type: string, details: object) => void} */
    send(type, details) {
        const isKey = type.startsWith("key");
        const event = new this.window[isKey ? "KeyboardEvent" : "MouseEvent"](type, {bubbles: true, ...details});
        Object.defineProperty(event, "timeStamp", {value: this.now});
        (isKey ? this.window.document.body : this.game.canvas).dispatchEvent(event);
    }

    /** Runs frames until there is a game whose scenes have loaded their files. */
    async settle() {
        const isLoading = (/** @type {any} */ scene) => [2, 3, 4].includes(scene.sys.settings.status);
        for (let frames = 0; frames < 600; frames++) {
            await new Promise(resolve => setImmediate(resolve));
            await this.frame();
            if (this.game && this.game.scene.getScenes(true).length > 0 && !this.game.scene.scenes.some(isLoading))
                return;
        }
        throw new Error(this.game ? "no scene of the game has started" : "the script makes no Phaser.Game");
    }
}

module.exports = {Page, locate};
