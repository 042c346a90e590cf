"""Checks the SARIF report on awkward files against its schema.

usage: sarif_test.py NAVCHECK SARIF_SCHEMA
"""
import json
import os
import pathlib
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

    print("the SARIF schema accepts the report")
