// bench.js PAGE DRAWS START: the last two are the peers' times, as JSON. Fails if a target is missed.
"use strict";

const { pathToFileURL } = require("node:url");
const { Key } = require("selenium-webdriver");
const { startBrowser } = require("./browsers");
const { PageTab, getPoint } = require("./page_tab");

const [file, draws, start] = process.argv.slice(2);
const tickTarget = Math.min(...Object.values(JSON.parse(draws).draws));
const startTarget = 2 * JSON.parse(start)["program.start-python"];
const viewport = { width: 1440, height: 900 };
const ticksPerSlider = 30;
const median = values => values.toSorted((a, b) => a - b)[values.length >> 1];

function report(what, milliseconds, target) {
    const verdict = milliseconds <= target ? "within" : "MISSES";
    console.log(`${what.padEnd(44)} ${milliseconds.toFixed(1).padStart(7)} ms   ${verdict} ${target.toFixed(1)}`);
    process.exitCode ||= milliseconds <= target ? 0 : 1;
}

/** Calls `measure` with the page open in a new browser, so that nothing is cached. */
async function withPage(measure) {
    const driver = await startBrowser("chromium", { isHeadless: true });
    try {
        const tab = await PageTab.load(driver, "about:blank");
        await driver.sendDevToolsCommand("Emulation.setDeviceMetricsOverride", { ...viewport, deviceScaleFactor: 1, mobile: false });
        await driver.get(pathToFileURL(file).href);
        await tab.waitForStart();
        return await measure(tab);
    } finally {
        await driver.quit();
    }
}

/** From asking a running browser for the file until the curve is uncovered. */
function timeStart(tab) {
    return tab.evaluate(() => performance.getEntriesByName("first curve")[0].startTime);
}

/** All that the main thread does for each move: input, mathematics, painting and handing the picture over.
 * What it costs this script to watch a page at rest is taken off. */
async function timeTicks(tab, slider) {
    const send = (command, parameters) => tab.driver.sendAndGetDevToolsCommand(command, parameters);
    const sendMouse = (type, fraction) => {
        const { x, y } = getPoint(slider, fraction);
        return send("Input.dispatchMouseEvent", { type, x, y, button: "left", clickCount: 1 });
    };
    await send("Performance.enable", { timeDomain: "threadTicks" });
    const busy = async () => 1000 * (await send("Performance.getMetrics")).metrics
        .find(metric => metric.name === "TaskDuration").value;
    const reading = async () => (await tab.listWidgets()).find(one => one.name === slider.name && /Edit|Field/.test(one.kind))?.text;
    const timeOf = async action => {
        const before = await busy();
        await action();
        await tab.waitForIdle();
        return await busy() - before;
    };
    const times = [];
    const atRest = [];
    await sendMouse("mousePressed", 0);
    await tab.waitForIdle();
    for (let tick = 1, last = await reading(); tick <= ticksPerSlider; ++tick) {
        const time = await timeOf(() => sendMouse("mouseMoved", tick / ticksPerSlider));
        atRest.push(await timeOf(() => {}));
        // A move that leaves a whole number as it was is no tick.
        const now = await reading();
        if (now === undefined || now !== last) {
            times.push(time);
        }
        last = now;
    }
    await sendMouse("mouseReleased", 1);
    await tab.click({ kind: "QToolButton", text: "Example" });
    await send("Performance.disable");
    return median(times) - median(atRest);
}

async function main() {
    const starts = [];
    for (let run = 0; run < 5; ++run) {
        starts.push(await withPage(timeStart));
    }
    report("The first curve", median(starts), startTarget);
    await withPage(timeSliders);
}

async function timeSliders(tab) {
    const titles = ["Fit", "Complexity", "Bias–variance", "Compare", "Weight space", "Penalties", "Evidence"];
    for (const [index, title] of titles.entries()) {
        await tab.press(Key.CONTROL, `${index + 1}`);
        const sliders = (await tab.listWidgets()).filter(widget => widget.kind.endsWith("Slider"));
        for (const { kind, name } of sliders.toSorted((a, b) => a.y - b.y)) {
            report(`${title}: ${name}`, await timeTicks(tab, await tab.findWidget({ kind, name })), tickTarget);
        }
    }
}

main();
