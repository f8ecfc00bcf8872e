// In the oldest JavaScript, so that a browser which cannot read the other scripts still says so.
/* exported canRun, stopWith */
"use strict";

function stopWith(sentence) {
    document.querySelector("#cover p").textContent = sentence;
    document.querySelector("#cover progress").hidden = true;
    document.getElementById("cover").hidden = false;
}

var canRun = (function () {
    function acceptsCode(code) {
        // A module of one function, which takes and returns nothing.
        var module = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, code.length + 4, 1, code.length + 2, 0];
        return WebAssembly.validate(new Uint8Array(module.concat(code, 11)));
    }

    var usesVectors = [65, 0, 253, 15, 26];
    var catchesExceptions = [6, 64, 25, 11];
    if (!window.WebAssembly || !window.DecompressionStream || !acceptsCode(usesVectors) || !acceptsCode(catchesExceptions)) {
        stopWith("This browser cannot run BasisLab, which needs a recent WebAssembly. " +
                 "Use Chrome or Edge 95, Firefox 113, Safari 16.4, or a later version.");
        return false;
    }
    return true;
})();
