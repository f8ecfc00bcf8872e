// Starts Chromium, Firefox or WebKitGTK through WebDriver, with a new profile and no background networking.
"use strict";

const { WebDriver } = require("selenium-webdriver");
const chrome = require("selenium-webdriver/chrome");
const firefox = require("selenium-webdriver/firefox");
const { Executor, HttpClient } = require("selenium-webdriver/http");
const { findFreePort } = require("selenium-webdriver/net/portprober");
const { DriverService } = require("selenium-webdriver/remote");

const windowRect = { x: 0, y: 0, width: 1280, height: 900 };

function startChromium({ isWebglDisabled, isStorageDenied, isHeadless, downloadDirectory }) {
    const options = new chrome.Options()
        .addArguments(
            "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking",
            "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            ...process.getuid() === 0 ? ["--no-sandbox"] : [],
            ...isWebglDisabled ? ["--disable-3d-apis"] : [],
            ...isHeadless ? ["--headless"] : [])
        .setUserPreferences({
            "download.default_directory": downloadDirectory,
            "profile.default_content_setting_values": { cookies: isStorageDenied ? 2 : 1, clipboard: 1 },
        })
        .setAlertBehavior("ignore");
    return chrome.Driver.createSession(options, new chrome.ServiceBuilder("/usr/bin/chromedriver").build());
}

function startFirefox({ isWebglDisabled, isStorageDenied, downloadDirectory }) {
    const options = new firefox.Options().setBinary("/usr/bin/firefox-esr").setAlertBehavior("ignore");
    const preferences = {
        "browser.download.alwaysOpenPanel": false,
        "browser.download.dir": downloadDirectory,
        "browser.download.folderList": 2,
        // The user's answers to the prompts for reading the clipboard and for persistent storage.
        "dom.events.testing.asyncClipboard": true,
        "permissions.default.persistent-storage": 1,
        // In test mode the window is not really focused, and dead keys are dropped.
        "focusmanager.testmode": false,
        "network.captive-portal-service.enabled": false,
        "network.connectivity-service.enabled": false,
        "network.cookie.cookieBehavior": isStorageDenied ? 2 : 5,
        "network.dns.disabled": true,
        "network.proxy.type": 0,
        "webgl.disabled": Boolean(isWebglDisabled),
    };
    Object.entries(preferences).forEach(([name, value]) => options.setPreference(name, value));
    return firefox.Driver.createSession(options, new firefox.ServiceBuilder(process.env.GECKODRIVER).build());
}

async function startWebkit() {
    const port = await findFreePort();
    const service = new DriverService("/usr/bin/WebKitWebDriver", { port, loopback: true, args: [`--port=${port}`] });
    const capabilities = {
        unhandledPromptBehavior: "ignore",
        "webkitgtk:browserOptions": { args: ["--automation"] },
    };
    const executor = new Executor(new HttpClient(await service.start()));
    return WebDriver.createSession(executor, capabilities, () => service.kill());
}

/** Returns the WebDriver of the browser `name`. */
async function startBrowser(name, options) {
    const driver = await { chromium: startChromium, firefox: startFirefox, webkit: startWebkit }[name](options);
    await driver.manage().setTimeouts({ script: 120_000, pageLoad: 120_000 });
    await driver.manage().window().setRect(windowRect);
    return driver;
}

/** Opens a new tab and switches to it. MiniBrowser does not paint a tab that WebDriver opens, so it gets a window. */
async function openTab(driver) {
    const isWebkit = (await driver.getCapabilities()).getBrowserName() === "MiniBrowser";
    await driver.switchTo().newWindow(isWebkit ? "window" : "tab");
    await driver.manage().window().setRect(windowRect);
}

module.exports = { openTab, startBrowser };
