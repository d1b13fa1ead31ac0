// The view, the size, the lens, the time, and what can be copied.

import { amend, byId, clamp, figure, inputById, make, selectById } from "./dom.js";
import { ask } from "./server.js";

/** @typedef {import("./session.js").Session} Session */

/** For a scene with no keyframes and no clips, where a shader may still read the time. */
const USUAL_SECONDS = 10;
const SCALES = [1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2];

/** @param {Session} session */
const lengthOf = (session) => (session.stage && session.stage.duration) || USUAL_SECONDS;

/**
 * Leaves alone what is being typed.
 * @param {string} id
 * @param {number} value
 */
function showNumber(id, value) {
    if (document.activeElement !== byId(id)) amend(id, { value: figure(value) });
}

/**
 * Fills the menus.
 * @param {Session} session
 * @param {import("./server.js").Stage} stage
 */
export function offerChoices(session, { views, builtinViews, longestSide }) {
    const options = views.map((name) => new Option(name, name));
    byId("view").replaceChildren(...options.slice(0, builtinViews),
        make("optgroup", { label: "Named by the shaders" }, ...options.slice(builtinViews)));
    const scales = SCALES.filter((scale) => Math.max(...session.size(scale)) <= longestSide);
    byId("size").replaceChildren(...scales.map((scale) => new Option(session.size(scale).join(" × "), `${scale}`)));
}

/** @param {Session} session */
export function showToolbar(session) {
    const { stage } = session;
    amend("view", { value: session.view });
    amend("size", { value: `${session.scale}` });
    amend("range", { hidden: !stage || stage.views.indexOf(session.view) < stage.builtinViews });
    showNumber("low", session.range[0]);
    showNumber("high", session.range[1]);
    amend("reset", { disabled: !session.camera && session.values.size === 0 });
    amend("copy", { disabled: !stage });

    amend("play", { ariaPressed: `${session.playing}` });
    amend("scrub", { max: `${lengthOf(session)}`, valueAsNumber: session.time });
    showNumber("time", Number(session.time.toFixed(3)));

    const camera = session.camera || session.shownCamera;
    amend("lens", { hidden: !camera || camera.height !== null });
    if (!camera) return;
    amend("fov", { valueAsNumber: Math.round(camera.fov) });
    amend("fov-value", { textContent: figure(camera.fov) });
}

/**
 * Plays in real time, and so skips frames where they are slow.
 * @param {() => Session} current
 */
export function togglePlay(current) {
    const session = current();
    session.change({ playing: !session.playing });
    let last = performance.now();
    const advance = (/** @type {number} */ now) => {
        if (session !== current() || !session.playing) return;
        session.seek((session.time + Math.max(now - last, 0) / 1000) % lengthOf(session));
        last = now;
        requestAnimationFrame(advance);
    };
    requestAnimationFrame(advance);
}

/** @param {Session} session */
async function offerCopies(session) {
    session.change({ playing: false, draws: null });
    const answer = await ask("copy", session.viewQuestion()).catch(({ message }) => ({ command: message, toml: "" }));
    if (!answer) return;
    for (const id of /** @type {const} */ (["command", "toml"])) {
        const button = byId(`copy-${id}`);
        byId(id).textContent = answer[id];
        button.textContent = "Copy";
        button.onclick = () => navigator.clipboard.writeText(answer[id]).then(
            () => (button.textContent = "Copied"),
            () => (button.textContent = "Not allowed: select the text"));
    }
    /** @type {HTMLDialogElement} */ (byId("export")).showModal();
}

/** @param {() => Session} current */
export function connectToolbar(current) {
    const numberIn = (/** @type {string} */ id) => clamp(inputById(id).valueAsNumber || 0, -1e9, 1e9);
    byId("view").onchange = () => current().change({ view: selectById("view").value, draws: null });
    byId("size").onchange = () => current().change({ scale: Number(selectById("size").value), pixel: null });
    byId("low").oninput = byId("high").oninput = () => {
        const range = [numberIn("low"), numberIn("high")];
        if (Math.fround(range[0]) !== Math.fround(range[1])) current().change({ range });
    };
    byId("fov").oninput = () => {
        const camera = current().camera || current().shownCamera;
        if (camera) current().change({ camera: { ...camera, fov: numberIn("fov") } });
    };
    byId("play").onclick = () => togglePlay(current);
    for (const id of ["scrub", "time"]) {
        byId(id).oninput = () => {
            current().playing = false;
            current().seek(numberIn(id));
        };
    }
    byId("copy").onclick = () => offerCopies(current());
}
