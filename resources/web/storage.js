// The program's files lie in memory. This has the browser keep those of its home folder, and passes them to the
// other tabs, so that all of them see one disk.
/* global requestPersistentStorage */
/* exported FolderWatch, KeptFolder, provideLocalStorage */
"use strict";

/** Tells which files of a folder the program has written or removed since it was last asked. */
class FolderWatch {
    constructor(fs, folder) {
        this.fs = fs;
        this.folder = folder;
        this.known = new Map();
        fs.mkdirTree(folder);
    }

    stampOf(path) {
        const { ino, size, mtime } = this.fs.stat(path);
        return `${ino} ${size} ${mtime.getTime()}`;
    }

    filesIn(folder) {
        return this.fs.readdir(folder).filter(name => name !== "." && name !== "..").flatMap(name => {
            const path = `${folder}/${name}`;
            return this.fs.isDir(this.fs.stat(path).mode) ? this.filesIn(path) : [path];
        });
    }

    /** Each is {path, bytes, modified}, and has no bytes if it was removed. */
    takeChanges() {
        const before = this.known;
        this.known = new Map(this.filesIn(this.folder).map(path => [path, this.stampOf(path)]));
        const written = [...this.known.keys()].filter(path => before.get(path) !== this.known.get(path));
        const removed = [...before.keys()].filter(path => !this.known.has(path));
        return [...written.map(path => ({ path, bytes: this.fs.readFile(path), modified: Date.now() })),
                ...removed.map(path => ({ path }))];
    }

    /** Makes such a change from outside, which is then not reported. */
    apply({ path, bytes, modified }) {
        if (!bytes) {
            if (this.known.delete(path)) {
                this.fs.unlink(path);
            }
            return;
        }
        const folder = path.slice(0, path.lastIndexOf("/"));
        this.fs.mkdirTree(folder);
        this.fs.writeFile(path, bytes);
        this.fs.utime(path, modified, modified);
        this.fs.utime(folder, modified, modified);
        this.known.set(path, this.stampOf(path));
    }
}

class KeptFolder {
    /** Starts reading at once. `failed` is called if the browser keeps nothing, or no more. */
    constructor(failed) {
        this.failed = failed;
        this.unwritten = new Map();
        this.failedPaths = new Set();
        this.earlyNews = [];
        this.onMessage = files => this.earlyNews.push(...files);
        this.onRemoteChange = () => {};
        this.stored = this.read().catch(() => {
            failed();
            return [];
        });
    }

    async read() {
        // Firefox throws here if storage is denied.
        this.channel = new BroadcastChannel("BasisLab");
        this.channel.onmessage = ({ data }) => this.onMessage(data);
        const resultOf = request => new Promise((resolve, reject) => {
            request.onsuccess = () => resolve(request.result);
            request.onerror = () => reject(request.error);
        });
        const opening = indexedDB.open("BasisLab", 1);
        opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "path" });
        this.database = await resultOf(opening);
        requestPersistentStorage();
        return resultOf(this.database.transaction("files").objectStore("files").getAll());
    }

    async mount(fs, folder) {
        const stored = await this.stored;
        this.watch = new FolderWatch(fs, folder);
        [...stored, ...this.earlyNews].forEach(file => this.watch.apply(file));
        this.onMessage = files => {
            this.write();
            files.forEach(file => {
                this.watch.apply(file);
                this.unwritten.delete(file.path);
            });
            this.onRemoteChange();
            this.write();
        };
    }

    /** Only what this tab has changed, in one transaction. What fails is tried again with the next change. */
    write() {
        // A lock names a process, and here every process has the same number.
        const changes = this.watch.takeChanges().filter(file => !file.path.endsWith(".lock"));
        if (changes.length === 0 || !this.database) {
            return;
        }
        changes.forEach(file => this.unwritten.set(file.path, file));
        // A change that is still in flight is not repeated: it could undo what another tab has written since.
        const files = [...this.unwritten.values()].filter(file => this.failedPaths.delete(file.path) || changes.includes(file));
        const fail = () => {
            files.forEach(file => this.failedPaths.add(file.path));
            this.failed();
        };
        try {
            const transaction = this.database.transaction("files", "readwrite");
            const store = transaction.objectStore("files");
            files.forEach(file => file.bytes ? store.put(file) : store.delete(file.path));
            transaction.oncomplete = () => files.filter(file => this.unwritten.get(file.path) === file)
                .forEach(file => this.unwritten.delete(file.path));
            transaction.onabort = fail;
            // The page may be gone before the transaction would end by itself.
            transaction.commit();
        } catch {
            fail();
        }
        // After the transaction, so that what another tab writes in response is ordered after it.
        this.channel.postMessage(changes);
    }
}

/** Qt keeps its settings there, and does not expect it to be forbidden or full. */
function provideLocalStorage() {
    try {
        localStorage.setItem("BasisLab", "");
        localStorage.removeItem("BasisLab");
    } catch {
        const items = new Map();
        Object.defineProperty(window, "localStorage", {
            value: {
                getItem: key => items.get(key) ?? null,
                setItem: (key, value) => items.set(key, value),
                removeItem: key => items.delete(key),
                key: index => [...items.keys()][index],
                get length() { return items.size; },
            },
        });
    }
}
