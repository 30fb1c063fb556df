"""Spaced rows, and costs that are paid on entering a cell."""
import heapq
import json
import random
import unittest

from program import ProgramTest

LEGEND = {"wall": "X", "cost": {str(n): n + 1 for n in range(1, 10)}, "cost_on_entry": True, "spaced": True}


def dijkstra(rows, start):
    times, queue = {}, [(0, start)]
    while queue:
        time, (x, y) = heapq.heappop(queue)
        if (x, y) in times:
            continue
        times[x, y] = time
        for to_x, to_y in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if 0 <= to_y < len(rows) and 0 <= to_x < len(rows[0]) and (cell := rows[to_y][to_x]) != "X":
                heapq.heappush(queue, (time + 1 + (0 if cell == "." else int(cell)), (to_x, to_y)))
    return times


class EntryCosts(ProgramTest):
    def answer(self, command, mission, status=None):
        (self.folder / "mission.json").write_text(json.dumps(mission))
        return json.loads(self.shell(f"sortie {command} mission.json --json 2> /dev/null | tee out.json", status))

    def test_times_are_those_of_a_plain_dijkstra(self):
        chance = random.Random(1026)
        for _ in range(60):
            width, height = chance.randint(2, 14), chance.randint(2, 14)
            rows = [chance.choices("......XXX123456789", k=width) for _ in range(height)]
            start, prize, goal = chance.sample([(x, y) for x in range(width) for y in range(height)], 3)
            for x, y in start, prize, goal:
                rows[y][x] = chance.choice(".379")
            mission = {"grid": [" ".join(row) for row in rows], "legend": LEGEND, "start": start, "goal": goal,
                       "prizes": [prize], "required": True}
            there, onward = dijkstra(rows, start).get(prize), dijkstra(rows, prize).get(goal)
            plan = self.answer("solve", mission)
            if there is None or onward is None:
                self.assertEqual(plan["status"], "infeasible", mission)
                continue
            self.assertEqual((plan["status"], plan["time"]), ("optimal", there + onward), mission)
            self.shell("sortie check mission.json out.json")
            self.assertEqual(self.answer("audit", mission)["par"], there + onward, mission)

    def test_check_refuses_the_mean_cost(self):
        mission = {"grid": "@ 9", "legend": LEGEND | {"cost_on_entry": False}, "goal": [1, 0]}
        self.assertEqual(self.answer("solve", mission)["time"], 5.5)
        (self.folder / "entry.json").write_text(json.dumps(mission | {"legend": LEGEND}))
        self.shell("sortie check entry.json out.json", 1)

    def test_it_holds_on_every_floor(self):
        mission = {"floors": [{"name": "a", "grid": "@ 3"}, {"name": "b", "grid": "5 8"}], "legend": LEGEND,
                   "links": [{"from": "1,0@a", "to": "0,0@b", "time": 2}], "goal": "1,0@b"}
        self.assertEqual(self.answer("solve", mission)["time"], 4 + 2 + 9)
        self.shell("sortie check mission.json out.json")
        self.assertIs(self.answer("inspect", mission)["cost_on_entry"], True)

    def test_bad_rows_are_refused_at_their_place(self):
        for rows, legend, message in [
            ("@ . .\n  . 12 <", "", ":3:5: the cell at [1, 1] has more than one symbol"),
            ("@ . .\n  .  ? <", "", ":3:6: the symbol '?' at [1, 1] has no meaning"),
            ("@ . .\n  . <", "", "row 2 has 2 cells, but row 1 has 3"),
            ("@ <", ", floor: ' '", "a space parts the cells"),
            ("@ | <", ", stairs: '|-', cost_on_entry: true", "cost_on_entry"),
        ]:
            mission = f"grid: |\n  {rows}\nlegend: {{spaced: true{legend}}}\n"
            self.assertIn(message, self.shell("sortie solve -", 2, mission))
        self.assertIn("`legend: {spaced: true}`", self.shell("sortie solve -", 2, "@ . .\n. . <\n"))


unittest.main()
