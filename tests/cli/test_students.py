"""`sortie test`, on the programs in pupil.c.in and on ones that misbehave as processes."""
import json
import os
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from program import ROOT, SORTIE, ProgramTest

WRONG, LAYOUT = "wrong-answer", "presentation-error"
UNHURRIED = "--timeout none --time-limit none"

# The judge, the mistake, its verdict, the longest input in characters, and words of its name if it has one.
MISTAKES = [
    ("hdu1072", "visit-once", WRONG, 50, "never enters a cell twice"),
    ("hdu1072", "timer-0", WRONG, 40, "six steps"),
    ("hdu1072", "timer-5", WRONG, 40, "four steps"),
    ("hdu1072", "late-reset", WRONG, 40, "a reset with the timer at 0"),
    ("hdu1072", "row-too-far", WRONG, 40, None),
    ("hdu1072", "stale-marks", WRONG, 30, None),
    ("hdu1072", "reads-newlines", WRONG, 20, None),
    ("hdu1072", "far-is-20", WRONG, 110, None),
    ("hdu1072", "short-array", "crash", 22, None),
    ("hdu1072", "corner-overrun", "crash", 134, None),
    ("hdu1044", "swapped", WRONG, 30, "swaps the width"),
    ("hdu1044", "exit-ends", WRONG, 30, "never crosses the exit"),
    ("hdu1044", "strict-limit", WRONG, 30, "exactly the time limit"),
    ("hdu1044", "zero-impossible", WRONG, 30, "score of 0"),
    ("hdu1044", "overflow", WRONG, 40, None),
    ("hdu1044", "far-is-small", WRONG, 40, None),
    ("hdu1044", "short-limit", WRONG, 30, None),
    ("hdu1044", "nine-jewels", WRONG, 60, None),
    ("hdu1044", "stale-best", WRONG, 50, None),
    ("hdu1044", "always-case-1", WRONG, 50, None),
    ("hdu1044", "no-full-stop", WRONG, 30, None),
    ("hdu1044", "no-blank", LAYOUT, 50, "no empty line between"),
    ("hdu1044", "blank-at-end", LAYOUT, 30, "after the last case"),
    ("hdu1180", "no-waiting", WRONG, 16, "never waits"),
    ("hdu1180", "wrong-parity", WRONG, 16, "on arriving"),
    ("hdu1180", "fixed-stairs", WRONG, 16, "never turn"),
    ("hdu1180", "wait-and-cross", WRONG, 30, "one step of 2"),
    ("hdu1180", "one-case", WRONG, 16, None),
    ("hdu1180", "short-array", "crash", 45, None),
    ("hdu1180", "misses-the-end", "output-limit", 8, None),
]

# It leaves a grandchild in a session of its own, and notes both processes.
SPAWNER = "setsid sleep 60 & echo $! $$ >> pids; "


class Students(ProgramTest):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.pupil = Path(scratch.name) / "pupil"
        subprocess.run(["cc", "-w", "-O1", "-fwrapv", "-x", "c", "-o", cls.pupil, ROOT / "tests/cli/pupil.c.in"],
                       check=True)

    def result(self, judge, command, status=1, flags=UNHURRIED):
        return json.loads(self.shell(f"sortie test {judge} --json {flags} -- {command}", status))

    def running(self):
        pids = (self.folder / "pids").read_text().split()
        self.assertTrue(pids)
        return [pid for pid in pids if Path("/proc", pid).exists()]

    def wait_until(self, holds):
        for _ in range(3000):
            if holds():
                return
            time.sleep(0.01)
        self.fail("it never came about")

    def test_each_mistake_is_caught_shrunk_and_named(self):
        for judge, mistake, verdict, longest, words in MISTAKES:
            with self.subTest(judge=judge, mistake=mistake):
                found = self.result(judge, f"{self.pupil} {judge} {mistake}")
                self.assertEqual(found["verdict"], verdict)
                self.assertLessEqual(len(found["input"]), longest)
                self.assertEqual(found["expected"], self.shell(f"sortie judge {judge}", 0, found["input"]))
                if verdict in (WRONG, LAYOUT):
                    self.assertEqual(found["got"], self.shell(f"{self.pupil} {judge} {mistake}", 0, found["input"]))
                if words:
                    self.assertIn(words, found["mistake"])
                else:
                    self.assertNotIn("mistake", found)

    def test_right_programs_are_accepted(self):
        for judge in "hdu1072", "hdu1044", "hdu1180":
            found = self.result(judge, f"{self.pupil} {judge} none", 0)
            self.assertEqual(found["verdict"], "accepted")
            self.assertGreater(found["cases"], 1000)

    def test_a_fault_that_needs_an_earlier_case_keeps_it(self):
        text = self.shell(f"sortie test hdu1072 {UNHURRIED} --save in -- {self.pupil} hdu1072 stale-marks", 1)
        self.assertIn("more than one case", text)
        self.assertIn("The right answer to case 2", text)
        self.assertEqual((self.folder / "in").read_text().split()[0], "2")

    def test_a_crash_shows_its_cause_as_plain_text(self):
        script = r'printf "a\0\33[2J\377"; echo oh >&2; exit 7'
        text = self.shell(f"sortie test hdu1180 {UNHURRIED} -- sh -c '{script}'", 1)
        self.assertIn("a??[2J?", text)
        self.assertIn("  oh\n  (exit status 7)\n", text)

    def test_a_long_stack_trace_keeps_both_its_ends(self):
        script = r'exec >&2; echo StackOverflowError; printf "\tat dfs(Main.java:%s)\n" $(seq 1024); exit 1'
        text = self.shell(f"sortie test hdu1180 {UNHURRIED} -- sh -c '{script}'", 1)
        self.assertIn("\n  StackOverflowError\n      at dfs(Main.java:1)\n", text)
        self.assertIn("(Main.java:11)\n  ...\n      at dfs(Main.java:1014)\n", text)
        self.assertIn("(Main.java:1024)\n  (exit status 1)\n", text)

    def test_a_time_out_on_one_case_may_be_a_slow_start(self):
        text = self.shell("sortie test hdu1180 --timeout 0.01 --time-limit none -- sleep 60", 1)
        self.assertIn("only slow to start", text)

    def test_nothing_is_left_running(self):
        for rest, timeout, verdict in ("exec sleep 60", 0.5, "time-limit"), ("echo", "none", WRONG):
            found = self.result("hdu1072", f"sh -c '{SPAWNER}{rest}'", flags=f"--timeout {timeout} --time-limit 0")
            self.assertEqual(found["verdict"], verdict)
            self.assertEqual(self.running(), [])

    def test_the_program_ends_with_the_test(self):
        pids = self.folder / "pids"
        for number, status in (signal.SIGINT, 3), (signal.SIGKILL, -signal.SIGKILL):
            pids.write_text("")
            command = [SORTIE, "test", "hdu1072", "--timeout", "none", "--", "sh", "-c", SPAWNER + "exec sleep 60"]
            with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL) as test:
                self.wait_until(pids.read_text)
                os.kill(test.pid, number)
                self.assertEqual(test.wait(), status)
            self.wait_until(lambda: not self.running())

    def test_bad_usage_is_named(self):
        self.assertIn("cannot run ./absent", self.shell("sortie test hdu1072 -- ./absent", 2))
        self.assertIn("put ./ before", self.shell(f"cp {self.pupil} mine; sortie test hdu1072 -- mine", 2))
        self.assertIn("would overwrite", self.shell("sortie test hdu1072 --save mine -- ./mine", 2))
        self.assertIn("timeout must be above 0", self.shell("sortie test hdu1072 --timeout 0 -- ./mine", 2))
        self.assertIn("usage", self.shell("sortie test hdu1072", 2))


if __name__ == "__main__":
    unittest.main()
