"""The time limit while reading, and the inputs that an output must not replace."""
import json
import unittest

from program import ProgramTest

ROS_MAP = "{image: floor.png, resolution: 1, origin: [0, 0, 0], negate: 0, occupied_thresh: 0.6, free_thresh: 0.2}"


class Reading(ProgramTest):
    def put(self, files):
        for name, text in files.items():
            (self.folder / name).write_text(text)

    def test_reading_that_would_take_minutes_is_stopped(self):
        zone = {"area": [[0, 0], [1999, 1999]], "one_way": [1, 0], "cost": 1.5}
        self.put({"wide.txt": ("." * 2000 + "\n") * 2000,
                  "m.json": json.dumps({"map": "wide.txt", "start": [0, 0], "zones": [zone] * 10000})})
        said = self.shell("sortie solve m.json --time-limit 0.01", 3)
        self.assertIn("unknown: the time limit ended while the mission was being read", said)
        report = json.loads(self.shell("sortie audit m.json --time-limit 0.01 --json 2> /dev/null", 3))
        self.assertEqual((report["status"], report["par"]), ("unknown", None))
        self.assertEqual(self.shell("""(cat m.json; echo; echo '{"grid": "@<"}') | sortie solve - \
                                       --time-limit 0.05 --json \\
                                       2> /dev/null | cut -d '"' -f 4"""), "unknown\noptimal\n")

    def test_waiting_for_a_pipe_does_not_count(self):
        self.put({"m.txt": "@" + "." * 50000 + "<"})
        self.shell("(sleep 0.8; cat m.txt) | sortie solve - --time-limit 0.5 --json --no-path")

    def test_no_output_replaces_what_the_mission_names(self):
        inputs = {"all.csv": "name,x,y\na,2,0\n", "floor.yaml": ROS_MAP, "floor.png": "old", "tiles.png": "old",
                  "l.tmx": '<map width="1" height="1" tilewidth="8" tileheight="8">'
                           '<tileset firstgid="1" source="t.tsx"/></map>',
                  "t.tsx": '<tileset><image source="tiles.png"/></tileset>'}
        self.put(inputs)
        for mission, flags in [("{grid: '@..', prizes: all.csv}", "--prizes [] --waypoints all.csv"),
                               ("{grid: '@..', chargers: all.csv}", "--chargers null --waypoints ./all.csv"),
                               ("{times: all.csv}", "--grid @.. --waypoints all.csv"),
                               ("{map: floor.yaml}", "--grid @.. --waypoints floor.yaml"),
                               ("{map: floor.yaml}", "--grid @.. --picture floor.png"),
                               ("{map: l.tmx}", "--grid @.. --picture tiles.png"),
                               ("{grid: '@..', keepout: [floor.yaml]}", "--keepout null --picture floor.png"),
                               ("{grid: '@..', speed_mask: {file: floor.yaml}}",
                                "--speed-mask null --picture floor.png"),
                               ("{grid: '@.a', prizes: [{name: a}]}", "--from - --waypoints all.csv < all.csv")]:
            self.put({"m.yaml": mission})
            self.assertIn("which is an input", self.shell(f"sortie solve m.yaml {flags}", 2), flags)
        self.assertIn("which is an input", self.shell("sortie solve - --waypoints m.yaml < m.yaml", 2))
        self.assertEqual({name: (self.folder / name).read_text() for name in inputs}, inputs)


if __name__ == "__main__":
    unittest.main()
