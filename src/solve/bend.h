/* Routes that bend the deadline and the reserve if they must, for missions in which no prize is required. */
#pragma once

#include "solve/question.h"

typedef struct {
    sortie_solver *solver;
    sortie_detail detail;
    bool is_proved; /* all the answers so far are */
} bender;

/* The quickest way to the goals, whatever the deadlines and the values. */
sortie_plan bend_go_straight(bender *self, sortie_mission mission, sortie_detail detail, meter *account);

/* Puts a vehicle's deadline off, if that route would miss it. The mission's list of vehicles is its own. */
void bend_deadline(sortie_mission *mission, int vehicle, const sortie_plan *route);

/* Whether a vehicle would miss its deadline, were that route to take so long. */
bool bend_is_late(const sortie_mission *mission, int vehicle, const sortie_plan *route, double time);

/* The best plan of the mission as it is. */
sortie_plan bend_nothing(bender *self, const sortie_mission *mission, meter *account);

/* The best plan; or if that is too late, the best of those that go straight to the goals. The list is its own too. */
sortie_plan bend_plan(bender *self, sortie_mission *mission, meter *account);

typedef struct {
    question_aim aim;
    double wait; /* in the queue for its first charger, still on the reserve */
} bend_wish;

/* For one vehicle that cannot finish with its reserve. */
sortie_plan bend_reserve(bender *self, sortie_mission vehicle, bend_wish wish, meter *account);
