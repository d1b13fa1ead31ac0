// The frame draw by draw, with the pictures that the draws read.

import { amend, byId, canvasById, clamp, counted, make, paint } from "./dom.js";

/** @typedef {import("./server.js").Answers["steps"] & {pictures: ImageData[]}} Steps */
/** @typedef {import("./session.js").Session} Session */

/** @type {Steps | null} */
let steps = null;
/**
 * The other picture that has the frame's place, as an index into `steps.others`.
 * @type {number | null}
 */
let other = null;
/**
 * The row for each count of draws.
 * @type {HTMLElement[]}
 */
let rows = [];

/** @param {import("./server.js").Drawn} draw */
export const objectName = ({ object, instance }) => (instance > 0 ? `${object} [${instance}]` : object);

/** @param {Session} session @param {number} count */
export function stepTo(session, count) {
    other = null;
    session.change({ draws: !steps || count >= steps.count ? null : Math.max(count, 0), view: "color" });
}

/** @param {Session} session @param {number} by */
export function stepBy(session, by) {
    if (steps) stepTo(session, countShown(session, steps) + by);
}

/** @param {Session} session @param {Steps} all */
const countShown = (session, all) => (session.draws === null ? all.count : clamp(session.draws, 0, all.count));

/** @param {Session} session @param {number} count @param {string} name @param {string[]} notes */
function rowOf(session, count, name, notes) {
    const note = notes.filter(Boolean).join(" · ");
    return make("button", { className: "row", title: note, onclick: () => stepTo(session, count) },
        make("i", {}, `${count}`), name, make("small", {}, note));
}

/** @param {Session} session @param {Steps} all @param {number} index */
function thumbnailOf(session, all, index) {
    const { kind, name } = all.others[index];
    const onclick = () => {
        other = other === index ? null : index;
        session.changed();
    };
    return make("button", { className: "read", onclick }, paint(make("canvas", {}), all.pictures[index]),
        make("span", {}, kind, make("small", {}, name)));
}

/** @param {Session} session @param {Steps | null} all */
export function showSteps(session, all) {
    steps = all;
    if (!all || other === null || other >= all.others.length) other = null;
    if (!all) return byId("draws").replaceChildren();

    rows = [rowOf(session, 0, "clear", ["every sample starts as the background"])];
    const items = [make("li", {}, rows[0])];
    all.draws.forEach((draw, index) => {
        rows.push(rowOf(session, index + 1, objectName(draw), [
            draw.effect, `queue ${draw.queue}`, draw.blends ? "blend" : "", draw.stencil ? "stencil" : "",
            counted(draw.triangles, "triangle"), `material ${draw.material}`,
        ]));
        const read = all.others.flatMap(({ firstDraw }, place) => (firstDraw === index ? [thumbnailOf(session, all, place)] : []));
        items.push(make("li", {}, ...read, rows[index + 1]));
    });
    const unlisted = all.count - all.draws.length;
    if (unlisted > 0) items.push(make("li", {}, make("small", {}, `The slider reaches the ${counted(unlisted, "other draw")}.`)));
    byId("draws").replaceChildren(...items);
}

/**
 * Brings the list, the badge and the choice of picture into line with the session.
 * @param {Session} session
 */
export function markStep(session) {
    amend("badge", { hidden: !steps || (other === null && session.draws === null) });
    amend("frame", { hidden: other !== null });
    amend("other", { hidden: other === null });
    if (!steps) return;

    const count = countShown(session, steps);
    amend("step", { max: `${steps.count}`, value: `${count}` });
    rows.forEach((row, index) => {
        row.setAttribute("aria-current", `${index === count}`);
        row.classList.toggle("later", index > count);
    });
    if (other === null) return amend("badge", { textContent: `After ${count} of ${counted(steps.count, "draw")}` });
    const picture = steps.pictures[other];
    amend("badge", { textContent: `${steps.others[other].kind}: ${steps.others[other].name}` });
    paint(canvasById("other"), picture).style.setProperty("--aspect", String(picture.width / picture.height));
}
