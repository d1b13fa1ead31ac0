// Sliders, colour pickers and menus, made from the declarations of parameters.

import { hexOf, linearOf } from "./color.js";
import { byId, clamp, figure, make } from "./dom.js";

/** @typedef {import("./server.js").Control} Control */
/** @typedef {import("./session.js").Session} Session */
/** @typedef {(value: number[]) => void} Setter */
/** @typedef {{element: HTMLElement, show: Setter}} Widget */

/** After this many controls, a material folds away those that the scene leaves at their defaults. */
const LEADING = 6;
const OPEN_GROUPS = 24;
const LONG_NAME = 13;

/**
 * Whether the user has opened or closed a group, by its key.
 * @type {Map<string, boolean>}
 */
const opened = new Map();

/**
 * What a slider spans.
 * @param {Control} control
 * @param {number} index
 */
function spanOf({ kind, usual, valid, value }, index) {
    if (kind === "color") return [0, 1];
    const own = value[index];
    const reach = kind === "direction" && index < 3 ? 1 : Math.max(value.length > 1 ? 5 : 1, Math.ceil(2 * Math.abs(own)));
    const [min, max] = usual || (valid[1] - valid[0] <= 1000 ? valid : [-reach, reach]);
    return [Math.max(Math.min(min, own), valid[0]), Math.min(Math.max(max, own), valid[1])];
}

/**
 * One component. A number that is typed may lie beyond the slider.
 * @returns {Widget}
 */
function slider(/** @type {Control} */ control, /** @type {number} */ index, /** @type {(value: number) => void} */ set) {
    const [min, max] = spanOf(control, index);
    const whole = control.kind === "integer";
    const axis = control.value.length === 1 ? "" : (control.kind === "color" ? "rgba" : "xyzw")[index];
    const ariaLabel = `${control.name} ${axis}`.trim();
    const range = make("input", { type: "range", min: `${min}`, max: `${max}`, step: whole ? "1" : "any", ariaLabel });
    const box = make("input", { type: "number", step: whole ? "1" : "any", ariaLabel });
    const [least, most] = control.kind === "color" ? [0, 1] : control.valid;
    const take = (/** @type {number} */ value) => set(clamp(whole ? Math.round(value) : value, least, most));
    const digits = clamp(2 - Math.floor(Math.log10((max - min) / 2)), 0, 20);
    range.oninput = () => take(Number(range.valueAsNumber.toFixed(digits)));
    box.onchange = () => take(Number.isFinite(box.valueAsNumber) ? box.valueAsNumber : range.valueAsNumber);
    return {
        element: make("span", { className: "slider" }, axis && make("small", {}, axis), range, box),
        show: (value) => {
            range.valueAsNumber = value[index];
            box.value = figure(value[index]);
        },
    };
}

/**
 * A colour brighter than white keeps its brightness.
 * @returns {Widget}
 */
function picker(/** @type {Control} */ control, /** @type {Setter} */ set) {
    const brightness = Math.min(Math.max(1, ...control.value), 250);
    const input = make("input", { type: "color", ariaLabel: control.name });
    const label = make("code", {});
    input.oninput = () => set(linearOf(input.value).map((channel) => channel * brightness));
    return {
        element: make("label", { className: "colour" }, input, label),
        show: (value) => {
            input.value = hexOf(value.map((channel) => channel / brightness));
            label.textContent = input.value + (brightness > 1 ? ` × ${figure(brightness)}` : "");
        },
    };
}

/** @returns {Widget} */
function menu(/** @type {Control} */ { name, choices, integers }, /** @type {Setter} */ set) {
    const options = choices.length > 0
        ? choices.map((choice, index) => new Option(choice, `${index}`))
        : integers.map((integer) => new Option(`${integer}`));
    const element = make("select", { ariaLabel: name }, ...options);
    element.onchange = () => set([Number(element.value)]);
    return { element, show: (value) => (element.value = `${value[0]}`) };
}

/** @returns {Widget} */
function checkbox(/** @type {Control} */ { name }, /** @type {Setter} */ set) {
    const element = make("input", { type: "checkbox", ariaLabel: name });
    element.onchange = () => set([Number(element.checked)]);
    return { element, show: (value) => (element.checked = value[0] !== 0) };
}

/** @param {Control} control @param {(first: number, parts: number[]) => void} set @returns {Widget[]} */
function widgetsOf(control, set) {
    const sliders = () => control.value.map((_, index) => slider(control, index, (value) => set(index, [value])));
    const fromFirst = (/** @type {number[]} */ parts) => set(0, parts);
    if (control.kind === "flag") return [checkbox(control, fromFirst)];
    if (control.kind === "choice" || control.integers.length > 0) return [menu(control, fromFirst)];
    return control.kind === "color" ? [picker(control, fromFirst), ...sliders().slice(3)] : sliders();
}

/** @param {Control} control @param {Session} session */
function rowOf(control, session) {
    const current = () => session.values.get(control.key) || control.value;
    const show = () => {
        for (const widget of widgets) widget.show(current());
        row.classList.toggle("changed", session.values.has(control.key));
    };
    const widgets = widgetsOf(control, (first, parts) => {
        const value = [...current()];
        value.splice(first, parts.length, ...parts);
        const pointsNowhere = control.kind === "direction" && Math.hypot(...value.slice(0, 3)) < 1e-6;
        if (!pointsNowhere) session.values.set(control.key, value);
        show();
        session.changed();
    });
    const undo = make("button", { className: "undo", title: "Back to the scene's value" }, "↺");
    undo.onclick = () => {
        session.values.delete(control.key);
        show();
        session.changed();
    };
    const row = make("div", { className: "control", title: `${control.name}: ${control.help}` },
        make("span", { className: "name" }, control.name), ...widgets.map(({ element }) => element), undo);
    row.classList.toggle("long", control.name.length > LONG_NAME);
    row.dataset.key = control.key;
    show();
    return row;
}

/**
 * @param {string} key
 * @param {boolean} usuallyOpen
 * @param {HTMLElement} summary
 * @param {() => HTMLElement[]} content Called when it is first opened.
 */
function fold(key, usuallyOpen, summary, content) {
    const details = make("details", { open: opened.has(key) ? opened.get(key) : usuallyOpen }, summary);
    const fill = () => details.open && details.children.length === 1 && details.append(...content());
    summary.onclick = () => opened.set(key, !details.open);
    details.ontoggle = fill;
    fill();
    return details;
}

/** @param {Control[]} controls @param {number} place @param {Session} session */
function groupOf(controls, place, session) {
    const [{ group, effect, key }] = controls;
    // An effect declares its own parameters first. Pairs place a texture, which most materials do not have.
    const leads = (/** @type {Control} */ control, /** @type {number} */ index) =>
        control.given || session.values.has(control.key) || (index < LEADING && control.value.length !== 2);
    const rows = (/** @type {Control[]} */ some) => some.map((control) => rowOf(control, session));
    return fold(key, place < OPEN_GROUPS, make("summary", {}, group, make("small", {}, effect)), () => {
        const rest = controls.filter((control, index) => !leads(control, index));
        const more = fold(`${key} more`, false, make("summary", {}, `${rest.length} more`), () => rows(rest));
        more.className = "more";
        return [...rows(controls.filter(leads)), ...(rest.length > 0 ? [more] : [])];
    });
}

/** @param {Session} session */
export function showControls(session) {
    /** @type {Control[][]} */
    const groups = [];
    (session.stage ? session.stage.controls : []).forEach((control, index, all) => {
        if (index === 0 || all[index - 1].group !== control.group || all[index - 1].effect !== control.effect) groups.push([]);
        groups[groups.length - 1].push(control);
    });
    byId("controls").replaceChildren(...groups.map((group, place) => groupOf(group, place, session)));
}
