"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const { Key } = require("selenium-webdriver");
const { exportFile, openPage, pageFile, parseColumns, skipIn, widgets, withOtherBrowser } = require("./fixture");

test("the page is under 12 MB", () => assert.ok(fs.statSync(pageFile).size < 12e6));

test("every tab shows its views", async () => {
    const tab = await openPage();
    const layouts = new Set();
    for (const digit of "7654321") {
        await tab.press(Key.CONTROL, digit);
        const plots = (await tab.listWidgets()).filter(widget => widget.kind === widgets.plot.kind);
        layouts.add(plots.map(widget => widget.name).sort().join());
    }
    assert.equal(layouts.size, 7);
});

test("a seed gives the same points and fits as on Linux", async () => {
    const options = ["--seed=77", "--spacing=random", "--points=40", "--order=12"];
    const expected = parseColumns(fs.readFileSync(exportFile("seed.csv", ...options)));
    const tab = await openPage(exportFile("seed.html", ...options));
    const actual = parseColumns((await tab.exportAs("CSV")).bytes);
    assert.equal(actual.point_x.length, 40);
    assert.deepEqual(actual.point_x, expected.point_x);
    // The last bit of a sine or a logarithm belongs to the system's library.
    for (const [column, tolerance] of [["point_t", 1e-15], ["ml", 1e-8], ["map", 1e-8]]) {
        assert.equal(actual[column].length, expected[column].length);
        actual[column].forEach((value, n) => assert.ok(Math.abs(value - expected[column][n]) <= tolerance, `${column} ${n}`));
    }
});

test("a page that is zoomed out is painted at a ratio of one", async () => {
    const preloadScript = "Object.defineProperty(window, 'devicePixelRatio', { configurable: true, get: () => 0.8 })";
    const tab = await openPage(pageFile, { preloadScript });
    assert.equal(await tab.evaluate(() => document.querySelector("canvas").width), await tab.evaluate(() => innerWidth));
});

test("a study that is too heavy for one thread says so", async () => {
    const options = ["--view=ensemble,", "--spacing=random", "--points=100", "--datasets=2000", "--basis=gaussian", "--order=30", "--width=1", "--ensemble-fit=ml"];
    const tab = await openPage(exportFile("heavy.html", ...options));
    await tab.findWidget({ description: /more than a web page can compute/ });
});

test("a browser without WebGL says so",
     skipIn({ webkit: "MiniBrowser ignores --enable-webgl under automation" }), () => withOtherBrowser({ isWebglDisabled: true },
    tab => assert.rejects(tab.waitForStart(), /needs WebGL/)));

test("a browser that is too old says so", () => assert.rejects(
    openPage(pageFile, { preloadScript: "delete window.DecompressionStream" }), /cannot run BasisLab/));
