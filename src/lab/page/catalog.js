// The list of lessons and scenes. The address names the chosen one, so that reloading and going back work.

import { byId, inputById, make } from "./dom.js";

/** @typedef {import("./server.js").Entry} Entry */

/** @param {Entry} entry */
function anchorOf({ page, name }) {
    const parts = [page.replace(/^.*\/|\.md$/g, ""), ...name.split("/")];
    return `#${parts.filter(Boolean).map(encodeURIComponent).join("/")}`;
}

/** @param {Entry[]} entries */
export const chosenEntry = (entries) => entries.find((entry) => anchorOf(entry) === location.hash) || entries[0];

/** @param {Entry} entry */
export const titleOf = ({ lesson, name }) => (lesson && name === "scene" ? lesson : [lesson, name].filter(Boolean).join(" · "));

/** A lesson lists its parts while it is the chosen one, or while they match the filter. */
export function showCatalog(/** @type {Entry[]} */ entries, /** @type {number} */ chosen) {
    const filter = inputById("filter").value.trim().toLowerCase();
    const open = entries.filter(({ number }) => number === chosen).map(({ lesson }) => lesson);
    const link = (/** @type {Entry} */ entry, /** @type {string} */ kind, /** @type {string} */ text) =>
        make("button", { className: `row ${kind}`, title: text, onclick: () => (location.hash = anchorOf(entry)) }, text);

    const matching = entries.filter((entry) => titleOf(entry).toLowerCase().includes(filter));
    byId("scenes").replaceChildren(...matching.flatMap((entry, index) => {
        const before = matching[index - 1] || {};
        const isOpen = open.includes(entry.lesson);
        const own = link(entry, entry.lesson ? "part" : "", entry.name);
        own.setAttribute("aria-current", `${entry.number === chosen}`);
        return [
            ...(entry.section !== before.section ? [make("h4", {}, entry.section)] : []),
            ...(entry.lesson && entry.lesson !== before.lesson ? [link(entry, isOpen ? "lesson open" : "lesson", entry.lesson)] : []),
            ...(!entry.lesson || isOpen || filter ? [own] : []),
        ];
    }));
}
