// These tests use the X server's clipboard, as another program would.
"use strict";

const assert = require("node:assert/strict");
const { execFileSync, spawnSync } = require("node:child_process");
const { test } = require("node:test");
const { By, Key } = require("selenium-webdriver");
const { exportFile, openPage, pageFile, readTargets, skipIn, widgets } = require("./fixture");
const { waitUntil } = require("./page_tab");

const table = "1\t4\n2\t6\n3\t1\n";

function writeClipboard(text) {
    execFileSync("xclip", ["-selection", "clipboard"], { input: text, stdio: ["pipe", "ignore", "ignore"] });
}

/** Waits until the clipboard's content of type `target` matches `pattern`, and returns it. */
function waitForClipboard(pattern, target = "UTF8_STRING") {
    return waitUntil(() => {
        const content = spawnSync("xclip", ["-selection", "clipboard", "-o", "-t", target], { encoding: "latin1" }).stdout;
        return pattern.test(content) && content;
    }, `${pattern} on the clipboard`);
}

async function confirmImport(tab) {
    await tab.findWidget({ text: /^3 points/ });
    await tab.click(widgets.importButton);
}

test("a link, LaTeX and NumPy are copied after a table is pasted", async () => {
    const tab = await openPage();
    for (const [entry, pattern] of [["Copy link to this scene", /#scene=/], ["Copy fit as LaTeX", /\\/], ["Copy fit as NumPy", /numpy/]]) {
        writeClipboard(table);
        await tab.press(Key.CONTROL, "v");
        await confirmImport(tab);
        assert.deepEqual(await readTargets(tab), [4, 6, 1]);
        await tab.chooseMenu("Edit", entry);
        await waitForClipboard(pattern);
    }
});

test("a table is pasted from the menu",
     skipIn({ webkit: "WebKit asks for permission in a menu that WebDriver cannot answer" }), async () => {
    const tab = await openPage();
    writeClipboard(table);
    await tab.chooseMenu("Edit", "Paste a table");
    await confirmImport(tab);
    assert.deepEqual(await readTargets(tab), [4, 6, 1]);
});

test("a field takes a pasted cell and copies its text, and a table opens the import", async () => {
    const tab = await openPage();
    await tab.click(widgets.orderField);
    writeClipboard("5\r\n");
    await tab.press(Key.CONTROL, "v");
    await tab.press(Key.ENTER);
    await tab.findWidget({ ...widgets.orderField, text: "5" });
    await tab.press(Key.CONTROL, "a");
    await tab.press(Key.CONTROL, "c");
    await waitForClipboard(/^5$/);
    await tab.type(`2${Key.ENTER}`);
    await tab.findWidget({ ...widgets.orderField, text: "2" });
    writeClipboard(table);
    await tab.press(Key.CONTROL, "v");
    await confirmImport(tab);
    assert.deepEqual(await readTargets(tab), [4, 6, 1]);
});

test("a picture is copied with Ctrl+C", async () => {
    const tab = await openPage();
    await tab.press(Key.CONTROL, "c");
    await tab.findWidget({ text: /^Copied .* as a picture/ });
    await waitForClipboard(/^\x89PNG/, "image/png");
});

test("a link opens its scene, and holds no query and no path on the disk", async () => {
    const file = exportFile("order.html", "--order=4");
    const tab = await openPage(file, { suffix: "?token=secret" });
    writeClipboard("nothing");
    await tab.chooseMenu("Edit", "Copy link to this scene");
    const link = new URL(await waitForClipboard(/#scene=/));
    assert.equal(link.href, (await tab.driver.getCurrentUrl()).replace("?token=secret", link.hash));
    const scene = await tab.saveScene();

    const linked = await openPage(pageFile, { suffix: link.hash, isFromDisk: true });
    assert.deepEqual(await linked.saveScene(), scene);
    writeClipboard("nothing");
    await linked.chooseMenu("Edit", "Copy link to this scene");
    assert.equal(await waitForClipboard(/#scene=/), link.hash);
});

test("the write begins within the click, and a refusal shows the text", async () => {
    const preloadScript = `Clipboard.prototype.write = () => {
        probe.eventType = window.event?.type;
        return Promise.reject(new DOMException("Denied", "NotAllowedError"));
    }`;
    const tab = await openPage(pageFile, { preloadScript });
    writeClipboard("nothing");
    await tab.chooseMenu("Edit", "Copy fit as NumPy");
    const dialog = await tab.driver.findElement(By.id("manual-copy"));
    assert.match(await waitUntil(() => dialog.getText(), "the dialog"), /refused to copy/);
    assert.deepEqual((await tab.listWidgets()).filter(widget => /^Copied/.test(widget.text)), []);
    assert.equal(await tab.evaluate(() => probe.eventType), "pointerup");
    await tab.press(Key.CONTROL, "c");
    await waitForClipboard(/numpy/);
});
