"""What a picture shows of the clock, replanning and fleets, read from the colours and sizes of its SVG."""
import json
import re
import unittest
from xml.etree import ElementTree

from program import ProgramTest

ROUTE, WINDOW, CLASH, GREY, CHARGING, ZONE = "0072b2", "c5dff0", "f6c9a8", "aab1ba", "faf3a5", "7a6a3f"
ORANGE, QUEUE, WALL = "e69f00", "fdfbe4", "3b4149"


def corridor(*windows, **rules):
    """A prize for each window, at the left end and then at the right one."""
    prizes = [{"at": [x, 0], "window": window} for x, window in zip((0, 8), windows, strict=False)]
    return {"grid": ["....@...."], "prizes": prizes, "required": True, **rules}


def colour_of(style):
    return bytes(round(float(part) * 2.55) for part in re.findall(r"[\d.]+", style)).hex()


class Pictures(ProgramTest):
    def draw(self, mission, status=0, command="solve"):
        self.shell(f"sortie {command} - --picture a.svg", status, json.dumps(mission))
        return ElementTree.parse(self.folder / "a.svg").getroot()

    def colours(self, *arguments):
        text = ElementTree.tostring(self.draw(*arguments), "unicode")
        return {colour_of(style) for style in re.findall(r"rgb\(.*?\)", text)}

    @staticmethod
    def last_span(picture, colour):
        """The left and right ends of the last box of a colour."""
        for path in reversed(picture.findall(".//{*}path")):
            fill = re.search(r'fill(?:="|:)(rgb\(.*?\))', ElementTree.tostring(path, "unicode"))
            if fill and colour_of(fill[1]) == colour and "C" not in path.get("d"):
                xs = [float(x) for x in re.findall(r"[ML] (\S+)", path.get("d"))]
                return min(xs), max(xs)
        raise AssertionError(f"nothing is filled with {colour}")

    def test_floors_lie_side_by_side_each_in_its_half(self):
        for walled, other in (0, 1), (1, 0):
            floors = {walled: {"name": "a", "grid": ".#"}, other: {"name": "b", "grid": "@<"}}
            left, right = self.last_span(self.draw({"floors": [floors[0], floors[1]]}), WALL)
            self.assertAlmostEqual(right - left, 72, delta=0.1)
            self.assertEqual((left > 450, right > 450), (walled == 1,) * 2)

    def test_a_window_and_its_wait_lie_where_the_clock_says(self):
        for now in 0, 30000:
            picture = self.draw(corridor([now + 10, now + 12], now=now))  # 4 there, 6 of waiting, 4 back
            left = self.last_span(picture, GREY)[0]
            opens, closes = self.last_span(picture, WINDOW)
            self.assertAlmostEqual(self.last_span(picture, GREY)[1], opens, 1)
            self.assertAlmostEqual((opens - left) / (closes - opens), 3, 2)

    def test_only_what_the_mission_has_is_shown(self):
        extras = {WINDOW, CLASH, GREY, CHARGING, ZONE}
        for mission, shown in (
                ({"grid": ["@.A"]}, set()),
                ({"grid": ["@.AB"], "done": ["B"]}, {GREY}),
                ({"grid": ["@.A"], "zones": [{"area": [[1, 0], [1e8, 0]], "cost": 2}]}, {ZONE}),
                (corridor([0, 20]), {WINDOW}),
                (corridor([0, 20], battery=5, chargers=[[0, 0]]), {WINDOW, CHARGING})):
            self.assertEqual(self.colours(mission) & extras, shown, mission)

    def test_clashing_windows_are_marked_with_or_without_a_fallback(self):
        for fallback in False, True:
            colours = self.colours(corridor([0, 5], [0, 5], fallback=fallback), 1)
            self.assertEqual(colours & {CLASH, WINDOW, ROUTE}, {CLASH, ROUTE} if fallback else {CLASH})

    def test_windows_are_shown_before_solving(self):
        self.assertIn(WINDOW, self.colours(corridor([3, 9], [5, None]), 0, "inspect"))

    def test_each_vehicle_has_its_colour_and_its_lane(self):
        fleet = {"grid": ["A.@....B"], "vehicles": [{"deadline": 4}, {"goal": [7, 0]}]}
        picture = self.draw(fleet)
        (begin, first), (also_begin, second) = self.last_span(picture, ROUTE), self.last_span(picture, ORANGE)
        self.assertEqual(begin, also_begin)
        self.assertAlmostEqual((second - begin) / (first - begin), 5 / 4, 2)
        self.assertLessEqual({ROUTE, ORANGE}, self.colours(fleet, 0, "inspect"))

    def test_a_shared_charger_has_a_lane_of_who_holds_it_and_who_queues(self):
        fleet = {"grid": ["@..+..<"], "battery": 3, "charge_time": 4, "idle_drain": 0,
                 "vehicles": [{"start": [1, 0], "charge": 2, "deadline": 9}, {}]}
        picture = self.draw(fleet)  # the first holds it from 2 to 6, and the second waits from 3
        first, second, queue = (self.last_span(picture, colour) for colour in (ROUTE, ORANGE, QUEUE))
        self.assertAlmostEqual(first[1], second[0], 1)
        self.assertAlmostEqual(queue[1], second[0], 1)
        self.assertAlmostEqual((queue[1] - queue[0]) / (first[1] - first[0]), 3 / 4, 2)
        self.assertNotIn(QUEUE, self.colours(fleet | {"slots": 2}))

    def test_any_number_of_vehicles_is_drawn_as_those_in_use(self):
        mission = {"grid": ["A.@.B"], "deadline": 4}
        self.assertEqual(self.draw(mission | {"vehicles": "any"}).get("height"),
                         self.draw(mission | {"vehicles": 2}).get("height"))

    def test_dashes_begin_where_colours_end(self):
        for count in 7, 8, 100:
            picture = self.draw({"grid": ["@...<"], "vehicles": count})
            self.assertEqual("dasharray" in ElementTree.tostring(picture, "unicode"), count > 7)

    def test_the_page_stops_growing(self):
        def height(count):
            prizes = [{"at": [i % 40, i // 40], "window": [i, i + 50]} for i in range(count)]
            mission = {"grid": ["." * 40] * 40, "start": [0, 0], "prizes": prizes}
            return self.draw(mission, 0, "inspect").get("height")
        self.assertEqual(height(100), height(1600))


unittest.main()
