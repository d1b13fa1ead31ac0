// A shader's code, with the values of one fragment on the lines that name them.

import { byId, figures, make } from "./dom.js";

/** @typedef {import("./server.js").SourceFile} SourceFile */
/** @typedef {import("./server.js").NamedValue} NamedValue */
/** @typedef {{file: SourceFile, line: number}} Place */

const KINDS = ["remark", "string", "keyword", "type"];
const TOKEN = new RegExp([
    /(\/\/.*|^\s*#.*)/,
    /("(?:\\.|[^"\\])*")/,
    /\b(auto|bool|class|const|constexpr|else|enum|false|float|for|if|int|namespace|return|static|struct|template|true|using|void|while)\b/,
    /\b([A-Z][a-z]\w*)\b/,
].map(({ source }) => source).join("|"), "g");

/** @type {{effect: string, values: NamedValue[], places: Map<string, Place>, files: SourceFile[]}} */
let shader = { effect: "", values: [], places: new Map(), files: [] };
/** @type {SourceFile | null} */
let shownFile = null;

/** @param {string} line */
function colored(line) {
    /** @type {(Node | string)[]} */
    const parts = [];
    let end = 0;
    for (const match of line.matchAll(TOKEN)) {
        const className = KINDS[match.slice(1).findIndex(Boolean)];
        parts.push(line.slice(end, match.index), make("span", { className }, match[0]));
        end = Number(match.index) + match[0].length;
    }
    return [...parts, line.slice(end)].filter(Boolean);
}

/**
 * It is indented half as far as in the file, and keeps that where it wraps.
 * @param {string} line
 */
function lineOfCode(line) {
    const code = line.trimStart();
    const item = make("li", {}, ...colored(code));
    item.style.setProperty("--indent", `${line.slice(0, line.length - code.length).replace(/\t/g, "    ").length / 2}ch`);
    return item;
}

/** @param {SourceFile} file */
const linesOf = (file) => file.text.trimEnd().split(/\r?\n/);

/** A file may hold several effects, so the search starts at the struct of this one. */
function firstLineOf(/** @type {string} */ effect, /** @type {SourceFile} */ file) {
    const registered = [...file.text.matchAll(/TESSERA_EFFECT\(\s*(\w+),\s*"([^"]*)"/g)].find((match) => match[2] === effect);
    return registered ? linesOf(file).findIndex((line) => new RegExp(`\\b(struct|class) ${registered[1]}\\b`).test(line)) : 0;
}

/** @param {string} name @param {string} effect @param {SourceFile[]} files @returns {Place | undefined} */
function findWatch(name, effect, files) {
    for (const file of files) {
        const lines = linesOf(file).flatMap((text, line) => (text.split("//")[0].includes(`watch("${name}"`) ? [line] : []));
        const first = firstLineOf(effect, file);
        if (lines.length > 0) return { file, line: lines.find((line) => line >= first) || lines[0] };
    }
    return undefined;
}

/** @param {SourceFile} file */
function showFile(file) {
    const items = linesOf(file).map(lineOfCode);
    for (const { name, value } of shader.values) {
        const place = shader.places.get(name);
        if (!place || place.file !== file) continue;
        items[place.line].classList.add("watched");
        items[place.line].append(make("output", {}, `${name} = ${figures(value)}`));
    }
    byId("code").replaceChildren(...items);
    byId("files").replaceChildren(...shader.files.map((one) => {
        const tab = make("button", { ariaSelected: `${one === file}`, onclick: () => showFile(one) }, one.name);
        tab.setAttribute("role", "tab");
        return tab;
    }));
    if (!shownFile || shownFile.name !== file.name) centre(items.find((item) => item.className) || items[0]);
    shownFile = file;
}

/** @param {HTMLElement} line */
function centre(line) {
    byId("code").scrollTop = line.offsetTop - byId("code").clientHeight / 3;
}

/** @param {import("./server.js").Stage} stage @param {import("./server.js").Fragment | undefined} fragment */
export function showSource(stage, fragment) {
    const own = fragment && new Map(stage.sources).get(fragment.effect);
    if (!fragment || !own) {
        shownFile = null;
        for (const id of ["files", "code"]) byId(id).replaceChildren();
        return;
    }
    const { effect, values } = fragment;
    /** @type {Map<string, Place>} */
    const places = new Map();
    for (const { name } of values) {
        const place = findWatch(name, effect, [own, ...stage.headers]);
        if (place) places.set(name, place);
    }
    const files = [...new Set([own, ...Array.from(places.values(), ({ file }) => file)])];
    const kept = shader.effect === effect && files.find(({ name }) => shownFile && name === shownFile.name);
    shader = { effect, values, places, files };
    showFile(kept || own);
}

/**
 * Goes to the line that names a value.
 * @param {string} name
 */
export function findInSource(name) {
    const place = shader.places.get(name);
    if (!place) return;
    showFile(place.file);
    const line = /** @type {HTMLElement} */ (byId("code").children[place.line]);
    line.classList.add("sought");
    centre(line);
}
