"""What only the program does: flags, exit statuses, files and signals."""
import itertools
import json
import os
import pty
import random
import re
import signal
import subprocess
import unittest
from xml.etree import ElementTree

from program import SORTIE, ProgramTest


class Commands(ProgramTest):
    def test_the_worst_exit_status_counts(self):
        route, none, bad = '{"grid": "@<"}\n', '{"grid": "@#<"}\n', '{"grid": "?"}\n'
        self.shell("sortie solve -", 0, route)
        self.shell("sortie solve -", 1, route + none)
        self.shell("sortie solve - --time-limit 0", 0, route)
        self.assertIn("Gave up", self.shell("sortie solve - --time-limit 0 --required", 3, '{"grid": "@A<"}'))
        self.assertIn('{"status": "error"', self.shell("sortie solve - --json", 2, none + bad + route))
        self.shell("sortie solve - --case 3", 0, none + bad + route)
        self.assertIn("no case 4", self.shell("sortie solve - --case 4", 2, none + bad + route))

    def test_usage(self):
        self.assertRegex(self.shell("sortie --version"), r"^sortie \d+\.\d+\.\d+\n$")
        self.assertIn("did you mean --battery?", self.shell("sortie solve examples/vault.yaml --batery 3", 2))
        for line in "", "solve", "judge hdu1", "solve nowhere", "solve - --threads 0", "solve - --picture a.gif":
            self.shell(f"sortie {line}", 2)
        for command in "solve", "check", "inspect", "table", "judge", "generate":
            self.assertIn(f"Usage: sortie {command}", self.shell(f"sortie {command} --help"))

    def test_verbose_tells_of_each_method_on_standard_error(self):
        solve = "sortie solve examples/vault.yaml --json --threads 1"
        self.assertEqual(self.shell(f"{solve} --verbose 2> efforts"), self.shell(solve))
        self.assertRegex((self.folder / "efforts").read_text(), r"\Amethod .*\n(\w+ +[\d.]+( +\d+){3}  \w.*\n)+\Z")

    def test_pictures(self):
        for mission in "vault.yaml", "stairs.txt", "stranded.yaml", "deliveries.yaml", "depot/round.yaml":
            for ending, mark in ("PNG", b"\x89PNG"), ("svg", b"<svg"), ("pdf", b"%PDF"):
                self.shell(f"sortie solve examples/{mission} --picture a.{ending}", int(mission == "stranded.yaml"))
                self.assertIn(mark, (self.folder / f"a.{ending}").read_bytes()[:200])
        facts = json.loads(self.shell("sortie inspect examples/depot/map.yaml --json --picture b.png"))
        self.assertEqual(facts["free"] + facts["occupied"] + facts["unknown"], facts["width"] * facts["height"])

    def test_a_picture_marks_what_is_out_of_reach(self):
        def floors(grid):
            self.shell("sortie inspect - --picture a.svg", stdin=json.dumps({"grid": [grid], "zones": [
                {"area": [[1, 0], [1, 0]], "one_way": [1, 0]}] if "." in grid else []}))
            found = re.findall(r"rgb\(([\d.]+)%, ?([\d.]+)%, ?([\d.]+)%", (self.folder / "a.svg").read_text())
            colours = {bytes(round(float(part) * 2.55) for part in colour).hex() for colour in found}
            return "a995d6" in colours, "fbcfe3" in colours
        self.assertEqual([floors(grid) for grid in ("@A", "@#A", "@.A", "@.A#B")],
                         [(False, False), (True, False), (False, True), (True, True)])

    def test_any_name_can_be_drawn(self):
        names = "a\x7fb", "a\uffffb", "\u202eab", "مستودع", "倉庫" * 40, "<&>"
        mission = json.dumps({"grid": ["@" + "." * 6], "prizes": [
            {"name": name, "at": [x + 1, 0]} for x, name in enumerate(names)]})
        for ending in "png", "pdf", "svg":
            text = self.shell(f"sortie solve - --picture a.{ending}", stdin=mission)
            self.assertNotRegex(text, "[\x7f\uffff\u202e]|倉\\?|庫\\?|WARNING")
        self.assertTrue(ElementTree.parse(self.folder / "a.svg").getroot().tag.endswith("svg"))
        self.assertIn(b"%%EOF", (self.folder / "a.pdf").read_bytes()[-9:])

    def test_a_file_from_an_earlier_run_is_called_old(self):
        solve = "sortie solve - --waypoints a.csv --picture a.svg"
        self.assertNotIn("old file", self.shell(solve, 1, '{"grid": "@#<"}'))
        self.assertNotIn("old file", self.shell(solve, 0, '{"grid": "@<"}'))
        self.assertEqual(re.findall(r"(\S+) is an old file", self.shell(solve, 1, '{"grid": "@#<"}')), ["a.csv"])
        self.assertEqual(re.findall(r"(\S+) is an old file", self.shell(solve, 2, '{"grid": "?"}')), ["a.svg", "a.csv"])

    def test_the_flag_of_another_command_is_no_abbreviation(self):
        commands = "solve", "check", "audit", "inspect", "table", "judge", "generate"
        flags = {verb: set(re.findall(r"\n  (--[\w-]+)", self.shell(f"sortie {verb} --help"))) for verb in commands}
        traps = [(verb, flag) for verb in commands for flag in set().union(*flags.values()) - flags[verb]
                 if any(own.startswith(flag) for own in flags[verb])]
        self.assertIn(("generate", "--case"), traps)
        for (verb, flag), value in itertools.product(traps, (" 3", "=3", "")):
            self.assertIn(f"cannot take {flag}", self.shell(f"sortie {verb} hdu1072 {flag}{value}", 2))
        self.assertEqual(self.shell("sortie generate hdu1072 --cas 3"), self.shell("sortie generate hdu1072 --cases 3"))

    def test_a_limit_can_end_the_timing_of_a_list(self):
        (self.folder / "m.json").write_text(json.dumps({
            "grid": ["." * 300] * 300, "moves": 8, "start": [0, 0], "battery": 400,
            "chargers": [[x, y] for x in range(5, 300, 20) for y in range(5, 300, 20)],
            "prizes": [{"name": f"p{i}", "at": [i * 37 % 300, i * 91 % 300]} for i in range(1, 200)]}))
        names = json.dumps([f"p{i}" for i in range(1, 200)])
        self.assertIn("Gave up: a limit", self.shell("sortie check m.json - --work-limit 1", 3, names))
        answer = json.loads(self.shell("sortie check m.json - --time-limit 0 --json", 3, names))
        self.assertEqual((answer["status"], answer["verdict"]["holds"]), ("unknown", None))
        self.assertIn("The round holds", self.shell("sortie check m.json - --time-limit none", 0, names))

    def test_one_ctrl_c_ends_a_wait_for_input(self):
        for threads, begun in itertools.product("12", ("", '{"grid":')):
            with subprocess.Popen([SORTIE, "solve", "-", "--json", "--threads", threads], stdin=subprocess.PIPE,
                                  stdout=subprocess.PIPE, text=True) as solver:
                print('{"grid": "@<"}', file=solver.stdin, flush=True)
                solver.stdout.readline()
                print(begun, end="", file=solver.stdin, flush=True)
                with self.assertRaises(subprocess.TimeoutExpired):
                    solver.wait(0.2)
                solver.send_signal(signal.SIGINT)
                self.assertEqual(solver.wait(20), 3)

    def test_a_full_disk_leaves_the_old_file_and_no_other(self):
        (self.folder / "a.png").write_text("old")
        self.assertIn("too large", self.shell("ulimit -f 1; sortie solve examples/vault.yaml --picture a.png", 2))
        self.assertEqual((self.folder / "a.png").read_text(), "old")
        self.assertEqual(sorted(os.listdir(self.folder)), ["a.png", "examples"])
        self.assertIn("cannot write", self.shell("sortie solve examples/vault.yaml > /dev/full", 2))

    def test_an_output_never_replaces_an_input(self):
        self.shell("cp -r examples/depot/. . && ln round.yaml hard.yaml && ln -s map.yaml soft.yaml")
        image = re.search(r"image: *(\S+)", (self.folder / "map.yaml").read_text())[1]
        self.shell(f"ln -s {image} image.png")
        before = {path: path.read_bytes() for path in self.folder.glob("*.*")}
        for name in "./round.yaml", "map.yaml", "keepout.yaml", "docks.yaml", "points.csv", "hard.yaml", "soft.yaml":
            self.assertRegex(self.shell(f"sortie solve round.yaml --waypoints {name}", 2), rf"\Asortie: .*{name}.*\n\Z")
        self.assertIn("image.png", self.shell("sortie inspect map.yaml --picture image.png", 2))
        self.assertIn("round.yaml", self.shell("sortie solve - --waypoints round.yaml < round.yaml", 2))
        self.assertEqual({path: path.read_bytes() for path in self.folder.glob("*.*")}, before)

    def test_two_outputs_are_never_one_file(self):
        solve = "sortie solve examples/vault.yaml"
        self.shell("ln -s a.png a.csv; touch b.png; ln b.png b.csv")
        for name in "a", "b":
            self.assertIn("one file", self.shell(f"{solve} --picture {name}.png --waypoints ./{name}.csv", 2))
        self.assertIn("standard output", self.shell(f"{solve} --waypoints c.csv > c.csv", 2))
        self.shell(f"{solve} --picture a.png --waypoints b.csv && {solve} --picture a.png --waypoints b.csv")

    def test_an_output_follows_a_link_to_nothing(self):
        self.shell("ln -s target.csv link.csv && sortie solve examples/vault.yaml --waypoints link.csv")
        self.assertTrue((self.folder / "link.csv").is_symlink())
        self.assertIn("goal", (self.folder / "target.csv").read_text())

    def test_a_closed_pipe_is_a_failure(self):
        self.shell("trap '' PIPE; sortie generate hdu1044 --cases 9999 | true; exit ${PIPESTATUS[0]}", 2)

    def test_an_answer_does_not_wait_for_the_next_line(self):
        for threads in "1", "2":
            with subprocess.Popen([SORTIE, "solve", "-", "--json", "--threads", threads], stdin=subprocess.PIPE,
                                  stdout=subprocess.PIPE, text=True) as solver:
                for width in 1, 2, 3:
                    print(json.dumps({"grid": "@" + "." * width + "<"}), file=solver.stdin, flush=True)
                    self.assertEqual(json.loads(solver.stdout.readline())["time"], width + 1)

    def test_a_terminal_shows_progress_and_ctrl_c_prints_the_best_plan(self):
        cells = random.Random(1).sample([[x, y] for x in range(60) for y in range(60)], 600)
        mission = {"grid": ["." * 60] * 60, "start": [0, 0], "deadline": 500, "battery": 90, "chargers": cells[:9],
                   "prizes": [{"at": cell} for cell in cells]}
        (self.folder / "m.json").write_text(json.dumps(mission))
        ours, theirs = pty.openpty()
        with subprocess.Popen([SORTIE, "solve", "m.json", "--json", "--time-limit", "none"], cwd=self.folder,
                              stdout=subprocess.PIPE, stderr=theirs, env={**os.environ, "TERM": "xterm"}) as solver:
            os.close(theirs)
            shown = b""
            while b"bound" not in shown:
                shown += os.read(ours, 999)
            solver.send_signal(signal.SIGINT)
            (self.folder / "plan.json").write_bytes(solver.stdout.read())
        self.assertEqual(solver.returncode, 0)
        self.assertIn("holds", self.shell("sortie check m.json plan.json"))


unittest.main()
