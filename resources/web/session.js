// What lets a tab find its own work again.
/* exported identifyTab, requestPersistentStorage */
"use strict";

/** Returns an `id` that stays the same across reloads of this tab, and whether this load is such a reload. */
function identifyTab() {
    const key = `BasisLab tab ${location.href}`;
    const newId = crypto.getRandomValues(new Uint32Array(2)).join("");
    try {
        const storedId = sessionStorage.getItem(key);
        sessionStorage.setItem(key, storedId ?? newId);
        return { id: storedId ?? newId, isReload: storedId !== null };
    } catch {
        return { id: newId, isReload: false };
    }
}

/** Asks the browser not to evict the storage. It waits for the first input, since Firefox asks the user in turn. */
function requestPersistentStorage() {
    const listeners = new AbortController();
    for (const type of ["pointerup", "keyup"]) {
        addEventListener(type, () => {
            listeners.abort();
            navigator.storage?.persist().catch(() => {});
        }, { capture: true, signal: listeners.signal });
    }
}
