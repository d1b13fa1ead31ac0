// What the user has chosen and changed. Every other part of the page shows this, or changes it.

/** @typedef {import("./server.js").Camera} Camera */
/** @typedef {import("./server.js").Stage} Stage */

/** @param {unknown} first @param {unknown} second */
const same = (first, second) => JSON.stringify(first) === JSON.stringify(second);

export class Session {
    /** @param {number} scene @param {number} time @param {() => void} changed */
    constructor(scene, time, changed) {
        this.scene = scene;
        this.changed = changed;
        this.version = 0;
        /** @type {Stage | null} */
        this.stage = null;
        /**
         * By the key of their control.
         * @type {Map<string, number[]>}
         */
        this.values = new Map();
        /**
         * Null for the scene's own.
         * @type {Camera | null}
         */
        this.camera = null;
        /**
         * That of the picture on show.
         * @type {Camera | null}
         */
        this.shownCamera = null;
        this.scale = 1;
        this.time = time;
        this.playing = false;
        this.view = "color";
        this.range = [0, 1];
        /**
         * How many draws to show, or null for all.
         * @type {number | null}
         */
        this.draws = null;
        /** @type {number[] | null} */
        this.pixel = null;
    }

    /** @param {Partial<Session>} changes */
    change(changes) {
        Object.assign(this, changes);
        this.changed();
    }

    /**
     * A camera that fits itself to each moment would shake, so it is held where it is.
     * @param {number} time
     */
    seek(time) {
        this.change({ time, camera: this.camera || (this.stage && this.stage.framed ? this.shownCamera : null) });
    }

    /**
     * Changes made here outlive a change to the files, unless that was to the same key.
     * @param {Stage} stage @param {number} version
     */
    adopt(stage, version) {
        const before = this.stage || stage;
        const own = (/** @type {Stage} */ of, /** @type {string} */ key) => of.controls.find((one) => one.key === key);
        for (const key of this.values.keys()) {
            if (!same(own(before, key), own(stage, key))) this.values.delete(key);
        }
        if (!same(before.camera, stage.camera)) this.camera = null;
        if (!same(before.size, stage.size)) this.pixel = null;
        if (!stage.views.includes(this.view)) this.view = "color";
        this.stage = stage;
        this.version = version;
        while (Math.max(...this.size()) > stage.longestSide) this.scale /= 2;
    }

    size(scale = this.scale) {
        return this.stage ? this.stage.size.map((side) => Math.max(1, Math.round(side * scale))) : [1, 1];
    }

    /**
     * The changed scene at this moment.
     * @returns {import("./server.js").Question}
     */
    question() {
        /** @type {[number, number[]][]} */
        const values = [];
        (this.stage ? this.stage.controls : []).forEach(({ key }, index) => {
            const value = this.values.get(key);
            if (value) values.push([index, value]);
        });
        return {
            scene: this.scene,
            version: this.version,
            values,
            camera: this.camera ? tidied(this.camera) : undefined,
            size: this.scale === 1 ? undefined : this.size(),
            time: Number(this.time.toFixed(4)),
        };
    }

    /** The same, in the chosen view. */
    viewQuestion() {
        return { ...this.question(), view: this.stage ? this.stage.views.indexOf(this.view) : 0, range: this.range };
    }
}

/**
 * With no more digits than can be seen, so that what is copied can be read.
 * @param {Camera} camera @returns {Camera}
 */
function tidied({ position, target, up, fov, height }) {
    const distance = Math.hypot(...position.map((along, axis) => along - target[axis]));
    const place = Math.floor(Math.log10(Math.min(distance * Math.min(fov / 45, 1), height || Infinity))) - 4;
    const round = (/** @type {number} */ value) =>
        Math.abs(value) < 10 ** place ? 0 : Number(value.toPrecision(Math.min(Math.floor(Math.log10(Math.abs(value))) - place + 1, 17)));
    return {
        position: position.map(round),
        target: target.map(round),
        up: up.map((along) => Number(along.toFixed(5))),
        fov,
        height: height && Number(height.toPrecision(5)),
    };
}
