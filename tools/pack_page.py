#!/usr/bin/env python3
"""Pack the program into one HTML file.

    pack_page.py PROGRAM.js PROGRAM.wasm LICENCES OUT.html
"""
import base64
import gzip
import re
import sys
from pathlib import Path

RESOURCES = Path(__file__).resolve().parent.parent / "resources"
# The progress bar moves once for each.
PART_BYTES = 384 << 10


def encoded(content: bytes) -> str:
    return base64.b64encode(content).decode()


def squeezed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), mtime=0)


def script(path: Path) -> str:
    code = path.read_text(encoding="utf-8")
    if re.search(r"</script|<!--", code, re.IGNORECASE):
        sys.exit(f"{path} holds text that would end its script element.")
    return f"<script>\n{code}</script>"


def page(glue: Path, module: Path, licences: Path) -> str:
    web = RESOURCES / "web"
    program = squeezed(module)
    parts = [f'<script type="text/plain">{encoded(program[at:at + PART_BYTES])}</script><script>takePart()</script>'
             for at in range(0, len(program), PART_BYTES)]
    # load.js comes last, since it takes a copy of all that is before it.
    own_scripts = ["storage.js", "session.js", "clipboard.js", "text_input.js", "touch.js", "host.js", "load.js"]
    scripts = [web / "check.js", glue, *(web / name for name in own_scripts)]
    fields = {
        "ICON": "data:image/svg+xml;base64," + encoded((RESOURCES / "basislab.svg").read_bytes()),
        "LICENCES": encoded(squeezed(licences)),
        "SOURCE_NOTICE": licences.read_text(encoding="utf-8").partition("\n\n")[0],
        "SCRIPTS": "\n".join(map(script, scripts)),
        "PART_COUNT": str(len(parts)),
        "PARTS": "\n".join([*parts, "<script>start()</script>"]),
    }
    return re.sub(r"@([A-Z_]+)@", lambda field: fields[field[1]], (web / "page.html").read_text(encoding="utf-8"))


if __name__ == "__main__":
    *inputs, output = map(Path, sys.argv[1:])
    output.write_text(page(*inputs), encoding="utf-8")
