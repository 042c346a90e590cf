"""Gives navcheck's output to the programs that it is for: Chromium, and the SARIF schema.

usage: outside_test.py NAVCHECK SARIF_SCHEMA
"""
import html
import json
import os
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile

import jsonschema

navcheck, schema = os.path.abspath(sys.argv[1]), json.loads(pathlib.Path(sys.argv[2]).read_text())
here = pathlib.Path(__file__).resolve().parent

with tempfile.TemporaryDirectory() as scratch:
    folder = pathlib.Path(scratch)
    name = "<!--<script>\"'\n\x1b\udcff.xml"
    level = (here.parent.parent / "examples/courtyard-faulty.xml").read_text()
    (folder / name).write_text(level.replace("</mesh3D>", "</mesh3D><offMeshConnections><connections><connection "
                                             "from='&lt;/script>&lt;img src=x>'/></connections></offMeshConnections>"))
    (folder / "cut.tok").write_bytes(b"mesh\0")

    sarif = json.loads(subprocess.run([navcheck, ".", "--format", "sarif"], cwd=folder, capture_output=True).stdout)
    jsonschema.validate(sarif, schema)
    run = sarif["runs"][0]
    assert len(run["results"]) == 5
    assert {result["ruleId"] for result in run["results"]} == {rule["id"] for rule in run["tool"]["driver"]["rules"]}

    subprocess.run([navcheck, "view", name, "-o", "page.html", "--quiet", "--start", "700,450", "--goal", "1600,450"], cwd=folder, check=True)
    with open(folder / "page.html", "a") as page:
        page.write("<script>" + (here / "drive_page.js").read_text() + "</script>")
    browser = [shutil.which("chromium"), "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
               "--disable-background-networking", "--disable-component-update", f"--user-data-dir={folder}/profile",
               "--window-size=1200,800", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
    dom = subprocess.run([*browser, "--dump-dom", (folder / "page.html").as_uri()], capture_output=True, text=True, timeout=120).stdout
    outcome = html.unescape(re.search(r'<body data-outcome="([^"]*)"', dom)[1])
    assert outcome == "passed", outcome
print("the SARIF schema and Chromium accept the output")
