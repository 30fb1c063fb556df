/* Who waits for which charger, for how long, and behind whom. */
#pragma once

#include "view/crew.h"
#include "write/pen.h"

/* Nothing if no vehicle queues. */
void put_queues(pen *writer, const crew *team);
