// Drives headless Chromium through the DevTools protocol, over a pipe. It needs only Node and `chromium` on PATH,
// or the program that CHROMIUM names. The browser can reach files and loopback, and no other host.
//
//     const browser = await Browser.launch();
//     await browser.open(url);
//     await browser.click("#save");
//     await browser.until(() => document.title === "Saved");
//     await browser.close();

"use strict";

const { spawn } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");

const FLAGS = [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync", "--disable-dev-shm-usage", "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost", "--remote-debugging-pipe",
];
const PATIENCE_MS = 60000;

class Browser {
    static async launch({ width = 1400, height = 900 } = {}) {
        const browser = new Browser();
        const { targetId } = await browser.send("Target.createTarget", { url: "about:blank" });
        browser.sessionId = (await browser.send("Target.attachToTarget", { targetId, flatten: true })).sessionId;
        for (const domain of ["Page", "Runtime", "Log", "Network"]) await browser.send(`${domain}.enable`);
        await browser.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: 1, mobile: false });
        return browser;
    }

    constructor() {
        /** Uncaught exceptions, and errors on the console. */
        this.errors = [];
        /** Every URL that a page asked for. */
        this.requests = [];
        this.loads = 0;
        this.lastId = 0;
        this.pending = new Map();
        this.profile = fs.mkdtempSync(path.join(os.tmpdir(), "tessera-browser-"));

        // Chromium's sandbox refuses to start as root.
        const flags = [...FLAGS, `--user-data-dir=${this.profile}`, ...(process.getuid() === 0 ? ["--no-sandbox"] : [])];
        this.child = spawn(process.env.CHROMIUM || "chromium", flags, { stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"] });
        const [, , errors, commands, replies] = this.child.stdio;
        let log = "";
        const record = (text) => (log += text);
        errors.on("data", record);
        for (const source of [this.child, commands, replies]) source.on("error", record);
        this.ended = new Promise((resolve) => this.child.on("close", resolve)).then(() => {
            this.epitaph = new Error(`Chromium has ended:\n${log}`);
            for (const { reject } of this.pending.values()) reject(this.epitaph);
        });

        let unread = "";
        replies.setEncoding("utf8").on("data", (text) => {
            const messages = (unread + text).split("\0");
            unread = messages.pop();
            for (const message of messages) this.receive(JSON.parse(message));
        });
    }

    receive({ id, result, error, method, params }) {
        if (this.pending.has(id)) {
            const { resolve, reject } = this.pending.get(id);
            this.pending.delete(id);
            if (error) reject(new Error(error.message));
            else resolve(result);
        }
        if (method === "Page.loadEventFired") ++this.loads;
        if (method === "Network.requestWillBeSent") this.requests.push(params.request.url);
        if (method === "Runtime.exceptionThrown") this.errors.push(params.exceptionDetails.exception.description);
        if (method === "Runtime.consoleAPICalled" && params.type === "error") this.errors.push(JSON.stringify(params.args));
        if (method === "Log.entryAdded" && params.entry.level === "error") this.errors.push(params.entry.text);
    }

    /** Sends one command of the protocol. */
    send(method, params = {}) {
        if (this.epitaph) return Promise.reject(this.epitaph);
        const id = ++this.lastId;
        this.child.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId: this.sessionId })}\0`);
        return new Promise((resolve, reject) => this.pending.set(id, { resolve, reject }));
    }

    async open(url) {
        const before = this.loads;
        const { errorText } = await this.send("Page.navigate", { url });
        if (errorText) throw new Error(`${url}: ${errorText}`);
        await poll(() => this.loads > before, `${url} to load`);
    }

    /** Runs a function in the page. Its arguments and its result travel as JSON. */
    async evaluate(action, ...args) {
        const expression = `(${action})(...${JSON.stringify(args)})`;
        const reply = await this.send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true });
        if (reply.exceptionDetails) throw new Error(reply.exceptionDetails.exception.description);
        return reply.result.value;
    }

    /** Waits until a function in the page gives something true. */
    until(condition, ...args) {
        return poll(() => this.evaluate(condition, ...args), condition);
    }

    /** The text of each element that matches. */
    texts(selector) {
        return this.evaluate((s) => [...document.querySelectorAll(s)].map((found) => found.textContent), selector);
    }

    /** The place in the window that lies `across` and `down` an element, each from 0 to 1. */
    pointIn(selector, across = 0.5, down = 0.5) {
        return this.evaluate((s, u, v) => {
            const found = document.querySelector(s);
            found.scrollIntoView({ block: "nearest" });
            const box = found.getBoundingClientRect();
            if (box.width === 0) throw new Error(`${s} is not shown`);
            return { x: box.left + u * box.width, y: box.top + v * box.height };
        }, selector, across, down);
    }

    hover(point) {
        return this.send("Input.dispatchMouseEvent", { type: "mouseMoved", ...point });
    }

    async drag(from, to) {
        await this.hover(from);
        for (const [type, point, buttons] of [["mousePressed", from, 1], ["mouseMoved", to, 1], ["mouseReleased", to, 0]]) {
            await this.send("Input.dispatchMouseEvent", { type, ...point, button: "left", buttons, clickCount: 1 });
        }
    }

    async click(selector) {
        const point = await this.pointIn(selector);
        await this.drag(point, point);
    }

    scroll(point, deltaY) {
        return this.send("Input.dispatchMouseEvent", { type: "mouseWheel", ...point, deltaX: 0, deltaY });
    }

    /** Presses the key of each character in turn. */
    async type(text) {
        for (const key of text) {
            await this.send("Input.dispatchKeyEvent", { type: "keyDown", key, text: key });
            await this.send("Input.dispatchKeyEvent", { type: "keyUp", key });
        }
    }

    async screenshot(file) {
        fs.mkdirSync(path.dirname(file), { recursive: true });
        fs.writeFileSync(file, (await this.send("Page.captureScreenshot")).data, "base64");
    }

    async close() {
        this.child.stdio[3].end();
        await this.ended;
        fs.rmSync(this.profile, { recursive: true, force: true, maxRetries: 5 });
    }
}

async function poll(condition, description) {
    for (const start = Date.now(); !(await condition()); await sleep(20)) {
        if (Date.now() - start > PATIENCE_MS) throw new Error(`gave up waiting for ${description}`);
    }
}

module.exports = { Browser };
