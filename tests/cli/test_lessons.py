"""sortie explain and sortie extract, against sortie judge."""
import re
import unittest

from program import ProgramTest

JUDGES = ["hdu1072", "hdu1044", "hdu1180"]
MOVES = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class Lessons(ProgramTest):
    def answers(self, judge, file):
        return [line for line in self.shell(f"sortie judge {judge} {file}").splitlines() if line and line[0] != "C"]

    def batch(self, judge, cases):
        self.shell(f"sortie generate {judge} --cases {cases} --seed 27 > cases.in")
        return self.answers(judge, "cases.in")

    def each_case(self, command, judge, cases):
        script = f"for k in $(seq {cases}); do sortie {command} {judge} cases.in --case $k || exit; echo ===; done"
        return self.shell(script).split("===\n")[:-1]

    def test_a_lesson_fits_two_screens_and_ends_with_the_judges_answer(self):
        for judge in JUDGES:
            for answer, lesson in zip(self.batch(judge, 150), self.each_case("explain", judge, 150), strict=True):
                lines = lesson.splitlines()
                self.assertEqual(lines[-1], f"Answer: {answer}", lesson)
                self.assertLessEqual(len(lines), 100, lesson)
                self.assertLessEqual(max(map(len, lines)), 110, lesson)
                if "quickest order" in lesson:
                    self.assertEqual(re.search(r"(\d+)  best ", lesson)[1], re.search(r"\d+", answer)[0], lesson)

    def test_the_route_of_a_lesson_beats_the_timer(self):
        self.batch("hdu1072", 150)
        cases = self.each_case("extract", "hdu1072", 150)
        for case, lesson in zip(cases, self.each_case("explain", "hdu1072", 150), strict=True):
            if lesson.endswith("-1\n"):
                continue
            cells = {(x, y): cell for y, row in enumerate(case.splitlines()[2:]) for x, cell in enumerate(row.split())}
            (x, y), timer = next(at for at in cells if cells[at] == "2"), 6
            steps = [MOVES[way] for way, n in re.findall(r"(up|down|left|right) (\d+)", lesson) for _ in range(int(n))]
            for dx, dy in steps:
                x, y, timer = x + dx, y + dy, timer - 1
                self.assertTrue(cells[x, y] != "0" and timer > 0, lesson)
                timer = 6 if cells[x, y] == "4" else timer
            self.assertEqual((cells[x, y], f"Answer: {len(steps)}"), ("3", lesson.splitlines()[-1]))

    def test_extracted_cases_are_those_of_the_batch(self):
        for judge in JUDGES:
            answers = self.batch(judge, 40)
            cases = self.each_case("extract", judge, 40)
            self.assertEqual([self.shell(f"sortie judge {judge}", 0, case).splitlines()[-1] for case in cases], answers)
        tidy = ["1\n2 3\n2 4 0\n1 1 3\n", "1\n3 2 9 2\n5 7\n@B*\nA.<\n", "2 3\nS|.\n*-T\n"]
        for judge, case in zip(JUDGES, tidy, strict=True):
            self.assertEqual(self.shell(f"sortie extract {judge}", 0, case), case)

    def test_a_lesson_gives_the_reason(self):
        many = "1 20 1 19 18 " + "1 " * 18 + "@ABCDEFGHIJKLMNOPQR<"
        for judge, case, reason in [
            ("hdu1072", "1 2 7  2 1 1 1 1 1 3  0 0 0 4 0 0 0", "enters [3,0] again, with the timer at 5"),
            ("hdu1072", "1 1 7  2 1 1 1 1 1 3", "The exit is 6 steps away, but the timer is too short"),
            ("hdu1072", "1 1 3  2 0 3", "Walls shut the exit off"),
            ("hdu1072", "1 1 1  2", "The map has no exit"),
            ("hdu1180", "3 1 S - T", "has waited at [0,0], since at time 0 the stairs at [0,1] lay across its way"),
            ("hdu1180", "1 4 S--T", "No walk, wait or crossing leads to the exit"),
            ("hdu1044", "1 3 1 1 1 5 @A<", "Going straight to the exit takes 2"),
            ("hdu1044", "1 4 1 9 1 5 @<*A", "Leave out A: it is walled off"),
            ("hdu1044", "1 3 1 2 1 5 @<A", "even alone it takes 2 + 1 = 3"),
            ("hdu1044", "1 2 1 2 1 5 @A", "The map has no exit"),
            ("hdu1044", many, "R to <   in all = 18 + 1 = 19"),
        ]:
            self.assertIn(reason, self.shell(f"sortie explain {judge}", 0, case + "\n"))

    def test_a_case_that_is_not_there_is_refused(self):
        self.assertIn("there is no case 2", self.shell("sortie explain hdu1180 --case 2", 2, "1 2 ST\n"))
        self.assertIn("pick it with --case", self.shell("sortie extract hdu1180", 2, "1 2 ST 1 2 TS\n"))


unittest.main()
