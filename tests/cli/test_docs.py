"""The manual, the man page and the schema say what the program does."""
import json
import re
import unittest

import jsonschema
import yaml
from program import ROOT, ProgramTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SCHEMA = json.loads((ROOT / "docs/mission.schema.json").read_text())


class Docs(ProgramTest):
    def flags(self, command):
        return re.findall(r"(?m)^  --([a-z-]+)", self.shell(f"sortie {command} --help"))

    def completions(self, *words):
        line = f"COMP_WORDS=(sortie {' '.join(words)}) COMP_CWORD={len(words)}"
        return self.shell(f'source {ROOT}/cli/completion.bash; {line}; _sortie; echo "${{COMPREPLY[*]}}"').split()

    def test_examples_print_what_the_pages_show(self):
        """A console block is run. A line of three dots stands for any lines. `sortie test` gets no limits, so that
        it shrinks as far on a slow machine as on a quick one."""
        for page in PAGES:
            for block in re.findall(r"(?ms)^```console\n(.*?)^```", page.read_text("utf-8")):
                for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block):
                    lines = (r"(.*\n)*" if line == "...\n" else re.escape(line) for line in shown.splitlines(True))
                    unhurried = re.sub(r"^sortie test \w+", r"\g<0> --timeout none --time-limit none", command)
                    with self.subTest(page=page.name, command=command):
                        self.assertRegex(self.shell(unhurried, None), r"\A" + "".join(lines) + r"\Z")

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")

    def test_the_man_page_and_the_completion_have_every_flag(self):
        page = (ROOT / "docs/sortie.1.scd").read_text()
        for flag in self.flags("solve") + self.flags("generate") + self.flags("test"):
            self.assertIn(f"*--{flag}*", page)
        self.assertEqual(self.completions("solve", "--dea"), ["--deadline"])

    def test_the_completion_has_the_commands_and_formats(self):
        self.assertEqual(self.completions("i"), ["inspect"])
        self.assertEqual(self.completions("judge", "h"), ["hdu1072", "hdu1044", "hdu1180"])
        formats = self.completions("solve", "--format", "''")
        self.assertIn("oplib", formats)
        self.assertIn(", ".join(formats) + "\n", self.shell("sortie solve - --format none", 2))

    def test_the_schema_and_the_manual_have_every_key(self):
        flags = self.flags("solve")
        keys = {flag.replace("-", "_") for flag in flags[flags.index("grid"):]} - {"prize", "charger", "vehicle"}
        self.assertEqual(set(SCHEMA["properties"]) - {"$schema"}, keys)
        for key in keys:
            self.assertIn(f"`{key}`", (ROOT / "docs/missions.md").read_text("utf-8"))

    def test_the_schema_agrees_with_the_reader(self):
        validator = jsonschema.Draft7Validator(SCHEMA)
        for path in [*(ROOT / "examples").glob("*.yaml"), ROOT / "examples/depot/round.yaml"]:
            validator.validate(yaml.safe_load(path.read_text()))
        trials = {"moves": [8, 6], "deadline": ["2 min", "1h 30min", -1, "soon", None, "none"], "reserve": ["10%"],
                  "goal": ["any", [1, 0], [[1, 0]], {"at": [1, 0]}, []], "objective": ["score", "time"],
                  "prizes": [[{"name": "A", "value": 2}], [{"name": "A", "valu": 2}], [[1, 0]], [{"value": 2}],
                             [{"x": 1, "y": 0, "due": 5, "dwell": 1}], [{"id": "A", "score": 2}]],
                  "vehicles": [2, "3", 100, 0, 101, 1.5, [], ["r1"], [{}, {"name": "r2", "start": [1, 0]}],
                               [{"charge": "50%", "goal": "any"}], [{"speed": 2}], [{"deadline": "soon"}]],
                  "legend": [{"prize": "A", "cost": {"~": 3}}, {"prize": "A", "cost": {"~": 0}}], "colour": [1]}
        trials |= {"doors": [[{"at": [1, 0], "key": "A", "count": 2, "spends": True}], [{"key": "A"}], ["A"],
                             {"at": [[1, 0], [2, 0]], "key": 1}, [{"name": "D", "count": 0}],
                             [{"name": "D", "adds": 1}]],
                   "refills": [[{"at": [1, 0], "adds": "50%"}], [[1, 0]], [1, 0], [{"name": "r", "adds": -1}], [{}]]}
        trials["vehicles"] += ["any", "many"]
        trials["legend"] += [{"prize": "A", "cost_on_entry": True, "spaced": False}, {"prize": "A", "spaced": 2}]
        trials["objective"] += ["score-then-total", "score-then-travel"]
        trials |= {"slots": [2, "any", 0, 1.5], "docked": [False], "power": ["200 W", "0.2kW", 200, "8 A"],
                   "charge_time": [[["50%", 1], [9, "1 min"]], {"80%": 4}, [], [[1]], ["80%", 4]],
                   "chargers": [[{"at": [1, 0], "slots": "any", "dock_time": 1, "charge_time": [[5, 1]]}],
                                [{"at": [1, 0], "slots": 0}], [{"at": [1, 0], "docked": True}]]}
        trials |= {"margin": [1, "5 min", -1], "skills": [["a", "b"], "a", [], {"a": 1}], "ready": [1]}
        trials["vehicles"] += [[{"ready": 3, "skills": ["a"], "dock_time": 1, "power": "9 W"}], [{"margin": 1}]]
        trials["prizes"] += [[{"name": "A", "window": [[0, 1], [5, None]], "skills": ["a"], "after": []}],
                             [{"name": "A", "window": [[0, 1], 5]}]]
        spellings = {"moves": ["8"], "deadline": ["1e3", "2 MIN", "None"], "objective": ["Score"], "map": [None],
                     "required": ["Yes", 1, 2, "maybe"], "speed": ["2.", "1e-1 m/s", "fast"], "radius": ["0 m"],
                     "legend": [{"prize": "A", "wall": None, "cost": {"~": "2.5"}}], "start": ["1,0", ["1", 0]],
                     "prizes": [[{"name": "A", "value": "2", "service": None, "yaw": "1 rad"}], [{"name": None}]],
                     "zones": [{"area": ["0,0", [1, 0]], "cost": 2, "blocked": None}, {"area": None}],
                     "links": [{"from": "0, 0", "to": [2, 0], "time": None, "one_way": "no"}]}
        for key, values in [*trials.items(), *spellings.items()]:
            for value in values:
                mission = {"grid": "@A<", "battery": 9, key: value}
                is_read = self.shell("sortie inspect - > /dev/null 2>&1; echo $?", 0, json.dumps(mission)) == "0\n"
                self.assertEqual(validator.is_valid(mission), is_read, mission)


unittest.main()
