// Ties the parts of the page to the session, and the session to the program.

import { chosenEntry, showCatalog, titleOf } from "./catalog.js";
import { showControls } from "./controls.js";
import { amend, byId, inputById, make } from "./dom.js";
import { showExplanation } from "./inspector.js";
import { clearPicture, connectPicture, markPixel, showPicture } from "./picture.js";
import { ask, Follower } from "./server.js";
import { Session } from "./session.js";
import { markStep, showSteps, stepBy, stepTo } from "./steps.js";
import { connectToolbar, offerChoices, showToolbar, togglePlay } from "./toolbar.js";

const POLL_MS = 200;
/** The picture comes first, so the other parts rest between their questions. */
const REST_MS = 120;

/** @type {import("./server.js").Answers["scenes"]} */
let catalog = { scenes: [], time: 0 };
let session = new Session(-1, 0, update);
/** Why the scene's files give no picture, or the program no answer. */
let problem = "";
const current = () => session;

/**
 * Drops an answer that comes after the user has moved on to another scene.
 * @template {"frame" | "steps" | "explain"} Topic
 * @param {Topic} topic
 * @param {(answer: import("./server.js").Answers[Topic] & {pictures: ImageData[]}) => void} show
 * @param {number} rest
 */
function follower(topic, show, rest) {
    return new Follower(async (question) => {
        const answer = await ask(topic, question);
        if (answer && question.scene === session.scene) show(answer);
    }, showStatus, rest);
}

const frame = follower("frame", ({ pictures, milliseconds, camera }) => {
    session.shownCamera = camera;
    showPicture(pictures[0], milliseconds);
    markPixel(session.pixel);
    showToolbar(session);
}, 0);

const steps = follower("steps", (answer) => {
    if (byId("panel-steps").hidden) return;
    showSteps(session, answer);
    markStep(session);
}, REST_MS);

const explanation = follower("explain", (answer) => showExplanation(session, answer), REST_MS);

function showStatus() {
    const followers = [frame, steps, explanation];
    const said = [problem, ...followers.map((one) => one.problem)].find(Boolean) || "";
    const loading = !session.stage && !said;
    const main = document.getElementsByTagName("main")[0];
    main.classList.toggle("loading", loading);
    main.setAttribute("aria-busy", `${loading || followers.some(({ busy }) => busy)}`);
    amend("problem", { hidden: !said });
    amend("problem-title", { textContent: session.shownCamera ? "This is the last good picture" : "There is no picture yet" });
    amend("problem-text", { textContent: said });
}

function update() {
    const { stage, pixel, draws } = session;
    amend("inspector", { hidden: !pixel });
    frame.follow(stage && { ...session.viewQuestion(), draws: draws === null ? undefined : draws });
    steps.follow(stage && !byId("panel-steps").hidden ? session.question() : null);
    explanation.follow(stage && pixel && { ...session.question(), pixel });
    markPixel(pixel);
    markStep(session);
    showToolbar(session);
    showStatus();
}

/**
 * Takes up a new reading of the scene's files, if there is one.
 * @param {Session} of
 */
async function readState(of) {
    const state = await ask("state", { scene: of.scene, version: of.version });
    if (!state || of !== session) return;
    problem = state.problem;
    if (!state.stage) return;
    session.adopt(state.stage, state.version);
    byId("comment").replaceChildren(...state.stage.comment.split("`").map((part, index) => (index % 2 ? make("code", {}, part) : part)));
    byId("warnings").hidden = state.warnings.length === 0;
    byId("warnings-text").textContent = state.warnings.join("\n");
    offerChoices(session, state.stage);
    showControls(session);
    update();
}

/** @param {Session} of */
async function followFiles(of) {
    while (of === session) {
        const answered = await readState(of).then(() => true, report);
        showStatus();
        // Another program on the same port would have other numbers for everything.
        if (!answered) return;
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
}

/** @param {Error} error */
function report(error) {
    problem = error.message;
    showStatus();
}

function openChosenScene() {
    const entry = chosenEntry(catalog.scenes);
    showCatalog(catalog.scenes, entry.number);
    if (entry.number === session.scene) return;

    for (const row of document.querySelectorAll("#scenes [aria-current=true]")) row.scrollIntoView({ block: "nearest" });
    session = new Session(entry.number, catalog.time, update);
    problem = "";
    document.title = `${titleOf(entry)} · tessera lab`;
    byId("title").textContent = titleOf(entry);
    byId("file").textContent = byId("file").title = entry.page ? `The lesson's text is ${entry.page}` : entry.file;
    byId("comment").textContent = "";
    byId("warnings").hidden = true;
    clearPicture();
    showControls(session);
    showSteps(session, null);
    update();
    followFiles(session);
}

async function readCatalog() {
    catalog = (await ask("scenes", {})) || catalog;
    document.body.classList.toggle("single", catalog.scenes.length === 1);
    if (session.scene < 0) openChosenScene();
    else showCatalog(catalog.scenes, session.scene);
}

/** @param {string} chosen */
function showTab(chosen) {
    for (const name of ["controls", "steps"]) {
        byId(`tab-${name}`).setAttribute("aria-selected", `${name === chosen}`);
        byId(`panel-${name}`).hidden = name !== chosen;
    }
    if (chosen !== "steps") {
        showSteps(session, null);
        session.draws = null;
    }
    update();
}

function reset() {
    session.change({ camera: null, values: new Map(), playing: false });
    showControls(session);
}

/** @param {number} by */
function step(by) {
    showTab("steps");
    stepBy(session, by);
}

const closeInspector = () => session.change({ pixel: null });

/** @param {KeyboardEvent} event */
function onKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const isTyped = target.matches("[type=number], [type=search], select, dialog *") ||
        (event.key === " " && target.matches("button, summary, [type=checkbox], [type=color]"));
    const action = { " ": () => togglePlay(current), "[": () => step(-1), "]": () => step(1), r: reset, Escape: closeInspector }[event.key];
    if (!action || isTyped || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
}

connectPicture(current);
connectToolbar(current);
byId("filter").oninput = () => showCatalog(catalog.scenes, session.scene);
byId("tab-controls").onclick = () => showTab("controls");
byId("tab-steps").onclick = () => showTab("steps");
byId("step").oninput = () => stepTo(session, inputById("step").valueAsNumber);
byId("step-back").onclick = () => step(-1);
byId("step-on").onclick = () => step(1);
byId("badge").onclick = () => stepTo(session, Infinity);
byId("reset").onclick = reset;
byId("close").onclick = closeInspector;
window.onkeydown = onKey;
window.onhashchange = openChosenScene;
window.onfocus = () => readCatalog().catch(report);
readCatalog().catch(report);
