// What the tests share: one browser, and for each test a web server on a new port, and so empty storage.
"use strict";

const assert = require("node:assert/strict");
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const os = require("node:os");
const path = require("node:path");
const { after, afterEach, before, beforeEach } = require("node:test");
const { pathToFileURL } = require("node:url");
const { startBrowser } = require("./browsers");
const { PageTab } = require("./page_tab");

const browserName = process.env.BASISLAB_BROWSER;
const pageFile = process.env.BASISLAB_WEB_PAGE;
const directory = fs.mkdtempSync(path.join(os.tmpdir(), "basislab-"));
const downloadDirectory = fs.mkdtempSync(path.join(directory, "downloads-"));
const probeScript = fs.readFileSync(path.join(__dirname, "probe.js"), "utf8");
const widgets = {
    plot: { kind: "basislab::PlotWidget", name: "Data and fits" },
    alphaSlider: { kind: "basislab::Slider", name: /α/ },
    orderField: { kind: "basislab::ValueField", name: /^Order/ },
    importButton: { kind: "QPushButton", text: "Import" },
};
const servedPages = new Map();
const unexpectedRequests = [];
let windowManager;
let driver;
let blankHandle;
let server;

// Nothing that a browser writes reaches the user's own directories.
Object.assign(process.env, { HOME: directory, XDG_CACHE_HOME: "", XDG_CONFIG_HOME: "", XDG_DATA_HOME: "" });

function writeFile(name, content) {
    fs.writeFileSync(path.join(directory, name), content);
    return path.join(directory, name);
}

/** Exports the file `name` with the Linux program, and returns its path. */
function exportFile(name, ...options) {
    execFileSync(process.env.BASISLAB, ["export", ...options, "-o", name], { cwd: directory, stdio: "pipe" });
    return path.join(directory, name);
}

function parseColumns(csv) {
    const [names, ...rows] = csv.toString().trim().split("\n").filter(line => !line.startsWith("#")).map(line => line.split(","));
    return Object.fromEntries(names.map((name, column) => [name, rows.map(row => row[column]).filter(Boolean).map(Number)]));
}

/** Returns the t of the points, as the Linux program reads them from the scene that `tab` saves. */
async function readTargets(tab) {
    const sceneFile = writeFile("saved.basislab", JSON.stringify(await tab.saveScene()));
    return parseColumns(fs.readFileSync(exportFile("saved.csv", sceneFile))).point_t;
}

function writeLesson(title, caption) {
    const choices = [{ text: "Falls", why: "Because it bends.", right: true }, { text: "Rises", why: "Look again." }];
    const steps = [{ caption, changes: { order: 1 }, controls: ["order", "alpha"] },
                   { caption: "Now order 3.", changes: { order: 3 }, question: { text: "The training error…", choices } }];
    return writeFile(`${title}.basislesson`, JSON.stringify({ format: "basislab-lesson", version: 2, title, steps }));
}

/** Returns the page in `file` with the probe, and `preloadScript`, before its own scripts. */
function instrumentPage(file, preloadScript = "") {
    return fs.readFileSync(file, "utf8").replace("<title>", () => `<script>${probeScript};${preloadScript}</script><title>`);
}

/** Returns the URL at which the test's server has `html`. */
function servePage(name, html) {
    servedPages.set(`/${name}`, html);
    return `http://127.0.0.1:${server.address().port}/${name}`;
}

function loadUrl(url) {
    return PageTab.load(driver, url);
}

/** Opens the page in a new tab, and waits until it runs. `suffix` is a query or a fragment. */
async function openPage(file = pageFile, { suffix = "", preloadScript, isFromDisk } = {}) {
    const html = instrumentPage(file, preloadScript);
    const url = isFromDisk
        ? pathToFileURL(writeFile(`disk-${server.address().port}.html`, html)).href
        : servePage(path.basename(file), html);
    const tab = await loadUrl(url + suffix);
    await tab.waitForStart();
    return tab;
}

/** Runs `useTab` on the page in a second browser, which is started with `options`. */
async function withOtherBrowser(options, useTab) {
    const other = await startBrowser(browserName, { downloadDirectory, ...options });
    try {
        await useTab(await PageTab.load(other, servePage("other.html", instrumentPage(pageFile))));
    } finally {
        await other.quit();
    }
}

/** Returns the options that skip a test in the browsers that are keys of `reasons`. */
function skipIn(reasons) {
    return { skip: reasons[browserName] };
}

before(async () => {
    // Without a window manager, no window gets the keyboard.
    windowManager = spawn("openbox", { stdio: "ignore" });
    driver = await startBrowser(browserName, { downloadDirectory });
    blankHandle = await driver.getWindowHandle();
});

beforeEach(async () => {
    servedPages.clear();
    server = http.createServer((request, response) => {
        const html = servedPages.get(request.url.split("?")[0]);
        if (!html) {
            unexpectedRequests.push(`A request for ${request.url}`);
        }
        response.writeHead(html ? 200 : 404, { "Content-Type": "text/html; charset=utf-8" }).end(html);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
});

afterEach(async () => {
    const errors = unexpectedRequests.splice(0);
    for (const handle of (await driver.getAllWindowHandles()).filter(one => one !== blankHandle)) {
        await driver.switchTo().window(handle);
        errors.push(...await driver.executeScript(() => window.probe?.errors ?? []));
        await driver.close();
    }
    await driver.switchTo().window(blankHandle);
    server.close();
    server.closeAllConnections();
    assert.deepEqual(errors, []);
});

after(async () => {
    await driver?.quit();
    windowManager.kill();
    fs.rmSync(directory, { recursive: true, maxRetries: 5 });
});

module.exports = {
    directory, downloadDirectory, exportFile, instrumentPage, loadUrl, openPage, pageFile, parseColumns, readTargets,
    servePage, skipIn, widgets, withOtherBrowser, writeFile, writeLesson,
};
