/* Making a failure small. */
#pragma once

#include "exam/sitting.h"

/* Replaces the sitting's failure by ever simpler ones of the same verdict, while there is time. */
void shrink(sitting *exam);
