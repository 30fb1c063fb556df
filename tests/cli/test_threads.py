"""A batch keeps its order on any number of threads."""
import unittest

from program import ProgramTest


class Threads(ProgramTest):
    def test_order(self):
        for judge in "hdu1072", "hdu1044", "hdu1180":
            self.shell(f"sortie generate {judge} --cases 1500 | head -c -3 > cases")
            for command in f"judge {judge} cases", f"solve --format {judge} cases --json":
                one, four = (self.shell(f"sortie {command} --threads {n} 2> errors", 2) for n in (1, 4))
                self.assertGreaterEqual(one.count("\n"), 1499)
                self.assertEqual(one, four)
                self.assertIn("case 1500", (self.folder / "errors").read_text())


unittest.main()
