"use strict";

const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
    {
        ignores: [
            "build*/",
            // Written before ESLint was introduced.
            "resources/web/check.js",
            "resources/web/host.js",
            "resources/web/load.js",
            "resources/web/storage.js",
            "resources/web/touch.js",
            "tests/packages/web/bench.js",
        ],
    },
    js.configs.recommended,
    { rules: { curly: "error", eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
    { files: ["resources/web/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
    { files: [".ci/*.js"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
    {
        // The tests pass functions to the browser, where `host` and `probe` are defined.
        files: ["tests/**/*.js"],
        languageOptions: {
            sourceType: "commonjs",
            globals: { ...globals.node, ...globals.browser, host: "readonly", probe: "readonly" },
        },
    },
];
