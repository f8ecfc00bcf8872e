// Inserted at the start of each page under test. It records what WebDriver does not report in all browsers.
"use strict";

window.probe = { errors: JSON.parse(window.name || "[]"), downloads: [], capturesDownloads: true, persistCount: 0 };

{
    document.currentScript.remove();

    const recordError = message => {
        probe.errors.push(String(message));
        // The name outlasts a reload, also where storage is denied.
        window.name = JSON.stringify(probe.errors);
    };
    addEventListener("error", event => recordError(event.error?.stack ?? event.message));
    addEventListener("unhandledrejection", event => recordError(event.reason));
    addEventListener("securitypolicyviolation", event => recordError(`A request for ${event.blockedURI}`));
    // Qt reports a successful copy as an error.
    console.error = message => String(message).startsWith("copy succe") || recordError(message);

    // Qt queries two clipboard permissions that WebKit does not know, and leaves the rejections unhandled.
    const queryPermission = Permissions.prototype.query;
    Permissions.prototype.query = function (descriptor) {
        return queryPermission.call(this, descriptor).catch(() => null);
    };

    const blobs = new Map();
    const createObjectUrl = URL.createObjectURL;
    URL.createObjectURL = blob => {
        const url = createObjectUrl(blob);
        blobs.set(url, blob);
        return url;
    };
    HTMLAnchorElement.prototype.click = function () {
        if (probe.capturesDownloads) {
            probe.downloads.push({ name: this.download, blob: blobs.get(this.href) });
        } else {
            HTMLElement.prototype.click.call(this);
        }
    };

    // WebDriver fills a file input directly, and cannot close the system's file dialog.
    addEventListener("click", event => {
        if (event.target.type === "file") {
            event.preventDefault();
            probe.fileInput = event.target;
        }
    });

    if (navigator.storage) {
        const persist = StorageManager.prototype.persist;
        StorageManager.prototype.persist = function () {
            ++probe.persistCount;
            return persist.call(this);
        };
    }
}
