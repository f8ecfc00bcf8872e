// The program follows in the page as parts of a gzip file, and is unpacked and compiled while they arrive.
/* global canRun, stopWith, Host, createQtAppInstance, provideLocalStorage, translateTouches */
/* exported takePart, start, pristinePage */
"use strict";

function unpacker() {
    return new DecompressionStream("gzip");
}

function bytesOf(base64) {
    if (Uint8Array.fromBase64) {
        return Uint8Array.fromBase64(base64);
    }
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; ++i) {
        bytes[i] = text.charCodeAt(i);
    }
    return bytes;
}

const pageBeforeParts = document.documentElement.cloneNode(true);
const ownScripts = [];

/** As it was before anything ran. */
function pristinePage() {
    const page = pageBeforeParts.cloneNode(true);
    page.querySelector("body").append(...ownScripts.map(script => script.cloneNode(true)));
    return page;
}

function fail(error) {
    console.error(error);
    stopWith(performance.getEntriesByName("first curve").length > 0
        ? "BasisLab has stopped because of a fault. Reload the page to go on with your work."
        : `This browser cannot run BasisLab. ${error.message ?? error}`);
}

const host = canRun && new Host();
const gzip = canRun && unpacker();
const parts = canRun && gzip.writable.getWriter();
const compiled = canRun &&
    WebAssembly.compileStreaming(new Response(gzip.readable, { headers: { "Content-Type": "application/wasm" } }));
let started = false;

function takePart() {
    const part = document.currentScript.previousElementSibling;
    ownScripts.push(part, document.currentScript);
    if (canRun) {
        parts.write(bytesOf(part.textContent));
        document.querySelector("#cover progress").value += 1;
    }
}

/** Qt paints wrongly below a ratio of 1, as in a page that is zoomed out, or if the ratio changes without the size. */
function steadyPixelRatio() {
    const native = (object, name, owner = object) => Object.getOwnPropertyDescriptor(owner, name).get.bind(object);
    const density = native(window, "devicePixelRatio");
    const zoom = native(visualViewport, "scale", VisualViewport.prototype);
    const screen = document.getElementById("screen");
    let size;
    let ratio;
    Object.defineProperty(visualViewport, "scale", { value: 1 });
    Object.defineProperty(window, "devicePixelRatio", { get: () => ratio });
    const follow = () => {
        const now = `${screen.clientWidth} ${screen.clientHeight}`;
        ratio = now === size ? ratio : Math.max(1, density() * Math.min(1, zoom()));
        size = now;
    };
    follow();
    addEventListener("resize", follow, true);
    visualViewport.addEventListener("resize", follow);
}

async function run() {
    parts.close();
    provideLocalStorage();
    steadyPixelRatio();
    const module = await compiled;
    const program = await createQtAppInstance({
        host,
        qtContainerElements: [document.getElementById("screen")],
        instantiateWasm: (imports, take) => {
            WebAssembly.instantiate(module, imports).then(take, fail);
            return {};
        },
        onAbort: fail,
    });
    await host.attach(program.FS);
    addEventListener("error", ({ error }) => {
        if (error instanceof WebAssembly.RuntimeError || error instanceof WebAssembly.Exception) {
            fail(error);
        }
    });
    if (program.callMain([]) !== 0) {
        throw new Error("The program did not start.");
    }
    const canvas = document.querySelector("canvas");
    translateTouches(canvas, host);
    // Qt asks for one version of WebGL after the other.
    canvas.addEventListener("webglcontextcreationerror", () => setTimeout(() => {
        if (!canvas.getContext("webgl2") && !canvas.getContext("webgl")) {
            stopWith("This browser cannot run BasisLab. It needs WebGL, which is switched off or not available.");
        }
    }), { once: true });
    // A tablet takes the graphics memory from a tab that is not shown, and Qt cannot recover from that.
    canvas.addEventListener("webglcontextlost", () => stopWith("The browser has put this page to sleep. Reload it to go on with your work."));
}

function start() {
    ownScripts.push(document.currentScript);
    started = true;
    if (canRun) {
        run().catch(fail);
    }
}

addEventListener("DOMContentLoaded", () => {
    if (canRun && !started) {
        stopWith("This page is incomplete. Reload it, or download it again.");
    }
});
