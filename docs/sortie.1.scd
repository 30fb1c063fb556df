sortie(1)

# NAME

sortie - plan the best route on a grid map with a battery, prizes and a deadline

# SYNOPSIS

*sortie solve* _FILE_ [_OPTION_]...++
*sortie check* _FILE_ _PLAN_ [_OPTION_]...++
*sortie audit* _FILE_ [_MAP_]... [_OPTION_]...++
*sortie inspect* _FILE_ [_OPTION_]...++
*sortie table* _FILE_ [_OPTION_]...++
*sortie test* hdu1072|hdu1044|hdu1180 [_OPTION_]... -- _COMMAND_ [_ARG_]...++
*sortie judge* hdu1072|hdu1044|hdu1180 [_FILE_]++
*sortie explain* hdu1072|hdu1044|hdu1180 [_FILE_] [*--case* _K_]++
*sortie extract* hdu1072|hdu1044|hdu1180 [_FILE_] [*--case* _K_]++
*sortie generate* hdu1072|hdu1044|hdu1180 [_OPTION_]...

# DESCRIPTION

*solve* finds the route with the highest score and, among those, the least time.
It proves its answer, or says how far from the best it may be, or why there is
none. Ctrl-C prints the best plan so far. _FILE_ is a mission in YAML or JSON, a
mission a line in .jsonl, a bare map (text, Tiled, Moving AI or ROS), or a .scen,
.oplib, TSPLIB, op, top, solomon, cordeau, etsptw or vrprep file; - is standard
input.

*check* replays a plan, or its fallback, and names the first rule that it breaks.
_PLAN_ may also be a bare list of names, as JSON, YAML, CSV or one a line, which
is timed and printed first. *inspect* says
what was understood of a mission or a map. *table* prints the travel times among
a mission's points. *judge* prints exactly what a judge expects, and *generate*
writes random input for one.

*explain* works one case of a judge's input through, step by step: the first,
or that of *--case*. *extract* prints one case as an input of its own.

*test* runs _COMMAND_, with no shell, on inputs within a judge's limits. It shrinks
the first on which the program fails, and prints it with both outputs, the right
route and, if it can tell, the mistake. Ctrl-C ends the program too.

*audit* checks each game level in _FILE_, or each _MAP_ under the rules in _FILE_.
It gives the par, which is the least time of any route, with its route; the prizes
that can never be taken, with what is in the way; and the quickest walk to a state
from which the level cannot be finished, with why. *--picture* draws them all. A
level needs a goal. A long proof of the par is cut short, which leaves its bounds,
unless *--time-limit* or *--work-limit* is given; the verdict does not depend on it.

# OPTIONS

*sortie* _COMMAND_ *--help* lists those that a command takes, with their defaults.

*--json*, *--no-path*
	Write JSON, a line for each result; leave out the cells between the stops.

*--verbose*
	Say what each method did, on standard error.

*--from* _PLAN.json_
	Replan: keep that plan's order of prizes, unless it is now illegal or is
	beaten.

*--via*
	Add via points to the waypoints, so that straight lines between them keep to
	walkable cells and to one-way floor.

*--picture* _FILE_, *--waypoints* _FILE_
	Draw a .png, .svg or .pdf; write the stops as .csv or as RViz's .yaml.
	A fleet gets a waypoint file a vehicle: round.csv becomes round-red.csv.
	A warning names the files of vehicles that have gone.
	Neither may be a file that the mission reads. Without a route, the picture
	marks what is out of reach, and an old waypoint file is kept, with a warning.

*--format* _NAME_, *--case* _K_
	Name the format, as judge, op, top, solomon, cordeau and etsptw input need;
	take only the Kth mission.

*--time-limit* _SECONDS_, *--work-limit* _N_, *--seed* _N_, *--threads* _N_
	Limit each solve (default 10 s). The first two also limit the timing of a
	list by *check*. With a work limit, runs repeat.

*--timeout* _SECONDS_, *--save* _FILE_
	For *test*: limit one run (default 1 s), while *--time-limit* is for all of
	them; write the failing input.

*--cases* _N_, *--size* _N_, *--min-size* _N_
	How many cases to generate, and the longest and shortest side of a map.

# MISSION KEYS

Each key of a mission file is also a flag, which wins. A time is a number, or has
s, min or h. A _CLOCK_ is a time, or a time of day such as 08:30 or 08:30:15.

*--tiled* _YAML_
	A rule for a Tiled map (.tmx, .tmj), such as "{is: wall, layer: Walls}";
	repeatable. Each tile and object takes the first rule that it matches.
	*inspect* on a map with no rules lists what it holds, and drafts them.

*--grid* _ROWS_, *--map* _FILE_, *--legend* _YAML_
	The map, and what its symbols mean. By default: # wall, . floor, 1-9 slow
	floor, @ start, < goal, + charger, A-Z prize, | and - stairs.

*--floors* _YAML_
	Several maps that links join, such as "[{name: ground, map: a.yaml}, ...]".
	A position is on the first, unless it is written X,Y@FLOOR.

*--times* _FILE_, *--names* _LIST_
	A table of travel times in place of a map, and its places' names. A row is
	where one leaves from.

*--pass-through*
	On a table, a route may cross places without stopping.

*--radius* _LENGTH_, *--keepout* _FILE_, *--unknown* blocked|free, *--grey* unknown|threshold
	What a robot must keep clear of on a ROS map.

*--zones* _YAML_, *--speed-mask* _FILE_, *--links* _YAML_
	One-way, slow and blocked areas; nav2's speed limits; lifts and teleporters.

*--moves* 4|8, *--speed* _N_, *--wrap* x|y|both
	How the route moves, and which edges lead to the opposite one.

*--start* _X,Y_, *--goal* _X,Y_|start|any, *--snap* _LENGTH_
	Where it begins and ends, and how far a point may be moved onto floor. *--start*
	does not move the end of a round whose file has the key start. To end at the
	new start, add *--goal* start.

*--exit-on-touch*
	No step leaves a goal.

*--now* _CLOCK_, *--deadline* _CLOCK_
	The clock at the start, and that by which the route must end. A prize's
	window, or its columns open and close, are read on the same clock. It may have
	several, as in "8:00-12:00; 14:00-18:00".

*--margin* _TIME_
	Time to spare: every deadline and window closes this much earlier.

*--skills* _WORD_,...
	What a vehicle can do. A prize or charger with skills is only for a vehicle that
	has them all. A prize's after names those that the same vehicle must serve first.

*--battery* _TIME_, *--charge* _TIME_, *--reserve* _TIME_
	How long a full battery lasts; the battery at the start; and the part never
	to be spent.

*--charge-time* _TIME_|_CURVE_
	How long charging takes from empty to full, or to each of some levels, as in
	"[[80%, 40min], [100%, 90min]]". Charging ends at the last level.

*--power* _WATTS_, *--idle-power* _WATTS_, *--charge-power* _WATTS_
	W or kW drawn while moving, drawn at rest, and put in. With the first, amounts
	of battery may be in Wh or kWh. The others stand for *--idle-drain* and
	*--charge-time*.

*--slots* _N_|any, *--docked*
	How many vehicles a charger holds at once (default 1), while the others
	queue; and that the vehicle starts on a charger, and has docked already.

*--end-charge* _TIME_, *--dock-time* _TIME_, *--idle-drain* _N_
	The least battery at the end; the time added to every charging stop; and how
	fast service and waiting drain, from 0 to 1.

*--vehicles* _N_|any|_YAML_
	A fleet of up to 100: how many, as many alike as help, or a list of vehicles.
	Each may have a name and its own start, goal, deadline, battery, charge,
	reserve, end_charge, charge_time, dock_time, docked, idle_drain, power,
	idle_power, charge_power, speed and skills; and ready, the clock at which it
	starts. Collisions are not modelled.

*--vehicle* _NAME.KEY=VALUE_
	One key of one vehicle, as in r1.start=3,4. It may be repeated. A round still
	ends where the file began it.

*--chargers* _FILE_, *--charger* _X,Y_, *--prizes* _FILE_, *--prize* _NAME=N_|_X,Y=N_
	Lists of points, and single ones. Each may be repeated. A charger may have its
	own charge_time or charge_power, dock_time and slots: as columns of a list,
	or as in *--charger* "{at: [3,4], slots: 2}".

*--doors* _YAML_, *--refills* _YAML_
	Doors that keys open, as in "{name: A, key: a, count: 2, spends: true}", and
	charges for one use, as in "{at: [3,4], adds: 20}". Each may be repeated. The
	legend's *key*, *door* and *refill* draw them on a text map.

*--service* _TIME_, *--required*
	For prizes that do not say: how long to stop, and that they must be taken.

*--ignore-columns* _NAME_,...
	Columns of lists of points that look like rules, but are none. It may be repeated.

*--done* _NAME_,...
	Prizes that are already taken. It may be repeated.

*--fallback*
	Skip prizes and chargers that are not walkable and, if the mission is
	impossible, also plan the next best thing.

*--objective* score-then-time|score-then-total|score-then-travel|score
	What is least among the plans of the best score: the time of the last to
	finish, the sum of the routes' times, the sum of their time on the move, or
	nothing.

# EXIT STATUS

0 a route, or the plan holds; 1 proved impossible, or the plan does not hold; 2
bad input or usage; 3 stopped with neither route nor proof. Over several
missions the worst counts: 2, then 3, then 1. For *audit*: 0 sound, 1 flawed, 3 a
limit ended a search. For *check*, 3 is a limit that ended the timing of a list.
For *test*: 0 accepted, 1 the program failed, 2 it cannot be run, 3 interrupted.

# ENVIRONMENT

*NO_COLOR*
	If set, there is no colour on a terminal.

# SEE ALSO

The manual and examples in _share/doc/sortie_, and the JSON Schema of missions in
_share/sortie_.
