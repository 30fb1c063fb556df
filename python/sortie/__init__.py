"""The best route across a grid map, with a battery, chargers, prizes and a deadline.

>>> import sortie
>>> sortie.solve(grid="@.A+.<", battery=3)
<Plan optimal: score 1 in time 5>
"""
from ._calls import VERSION as __version__
from ._calls import Progress, audit, check, explain, solve, table
from ._errors import Error, MissionWarning
from ._missions import Map, Mission
from ._results import Cause, Place, Plan, Reason, Report, Route, Stop, Table, Trap, Verdict

__all__ = ["Cause", "Error", "Map", "Mission", "MissionWarning", "Place", "Plan", "Progress", "Reason", "Report",
           "Route", "Stop", "Table", "Trap", "Verdict", "__version__", "audit", "check", "explain", "solve", "table"]
