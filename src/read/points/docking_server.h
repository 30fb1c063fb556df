/* The docks in nav2's parameter file. Its docking server takes them from the file that `dock_database` names or else
 * from those parameters that `docks` lists, and a dock's `type` names the parameters of its plugin. */
#pragma once

#include "read/draft/draft.h"

/* If `root` is such a file, sets `docks` to a mapping from names to docks; otherwise to NULL. */
bool docking_server_find_docks(const node *root, mission_draft *draft, const node **docks);

/* The name of the plugin for a type of dock, which may be NULL. NULL if the file does not say. */
const node *docking_server_plugin(const node *root, const node *type);

/* Only the code of a dock's plugin says whether it charges, so this goes by how those are named:
 * SimpleNonChargingDock. */
bool dock_says_non_charging(const char *name);
