"""Runs the program in a scratch folder."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SORTIE_BUILD", ROOT / "build-test"))
SORTIE = Path(os.environ.get("SORTIE_PROGRAM", BUILD / "sortie"))


class ProgramTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        (self.folder / "examples").symlink_to(ROOT / "examples")

    def shell(self, script, status=0, stdin=""):
        """Returns standard output and standard error together."""
        done = subprocess.run(["bash", "-c", script], cwd=self.folder, input=stdin, encoding="utf-8",
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                              env={**os.environ, "PATH": f"{SORTIE.parent}:{os.environ['PATH']}"})
        if status is not None:
            self.assertEqual(done.returncode, status, f"{script}\n{done.stdout}")
        return done.stdout
