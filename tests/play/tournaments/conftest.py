import json
import sys

import pytest
from gacrux.pairingchecker import pairingchecker


@pytest.fixture
def export(elobot, tmp_path):
    def run(server, output, name="Cup", **options):
        where = ["--server", server, "--tournament", name, "--output", output]
        result = elobot("export", *where, **options)
        return result.stderr if options else tmp_path / output

    return run


@pytest.fixture
def checked(monkeypatch):
    """The verdict of gacrux's own checker on each round."""

    def run(path):
        verdict = path.with_suffix(".json")
        arguments = ["-c", "-b", "utf8", "-i", str(path), "-o", str(verdict)]
        monkeypatch.setattr(sys, "argv", ["pairingchecker", *arguments])
        pairingchecker().common_main()
        rounds = json.loads(verdict.read_text())["pairingResult"]["roundpairing"]
        return [it["check"] for it in rounds]

    return run
