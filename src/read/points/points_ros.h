/* Points from YAML as ROS tools write it, and as their users do: docks, poses and waypoints. */
#pragma once

#include "read/points/point.h"

/* `root` is a whole file. */
bool points_ros_read(const node *root, point_list *list);
