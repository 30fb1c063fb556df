/* Telling the formats apart. */
#pragma once

#include "read/place.h"
#include "read/text.h"

/* The format that a file's ending settles, or SORTIE_FORMAT_AUTO. */
sortie_format format_by_ending(const char *path);

/* Whether the first line of the text is a whole JSON object. */
bool begins_with_json_line(slice text);

/* By the ending, or else by the text. */
sortie_format sniff_format(const char *path, slice text);

/* Fails if the path is that of an image, which people give in place of its ROS .yaml. */
bool refuse_image(const char *path, place where, sortie_error *error);
