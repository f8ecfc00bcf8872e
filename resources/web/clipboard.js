// The browser's side of ui/platform/web/clipboard.cpp.
/* exported PageClipboard */
"use strict";

class PageClipboard {
    #pendingWrite;

    constructor() {
        // Qt takes Ctrl+V to mean that its next clipboard write is a paste, and drops that write.
        addEventListener("keydown", event => {
            if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "v") {
                event.stopPropagation();
            }
        }, true);
        // Qt would replace the text that is selected in an HTML dialog with its own clipboard.
        addEventListener("copy", event => {
            if (document.querySelector("dialog[open]")) {
                event.stopPropagation();
            }
        }, true);
    }

    /** Starts a write of MIME type `type` within the user's gesture. finishWrite supplies its content. */
    beginWrite(type) {
        let resolveBlob;
        const blob = new Promise(resolve => { resolveBlob = resolve; });
        const write = async () => navigator.clipboard.write([new ClipboardItem({ [type]: blob })]);
        this.#pendingWrite = { type, resolveBlob, isWritten: write().then(() => true, () => false) };
        // The browser's own Ctrl+C would cancel the write.
        if (window.event?.type === "keydown") {
            window.event.preventDefault();
        }
    }

    /** `content` is a string or bytes. `done` receives whether it is on the clipboard. */
    async finishWrite(content, done) {
        const { type, resolveBlob, isWritten } = this.#pendingWrite;
        resolveBlob(new Blob([content], { type }));
        if (!await isWritten && typeof content === "string") {
            this.#showText(content);
        }
        done(await isWritten);
    }

    /** `done` receives the text, or null if the browser refuses. */
    readText(done) {
        (async () => navigator.clipboard.readText())().then(done, () => done(null));
    }

    #showText(text) {
        const dialog = document.getElementById("manual-copy");
        const area = dialog.querySelector("textarea");
        area.value = text;
        dialog.showModal();
        area.select();
    }
}
