/* Naming the mistake. One is named only if it alone gives the program's every answer, right and wrong, on the failing
 * input before and after shrinking and on further cases that tell the mistakes apart, and if enough of them are wrong.
 */
#pragma once

#include "exam/mistakes.h"
#include "exam/sitting.h"

typedef struct {
    uint32_t orders[MISTAKE_COUNT]; /* a bit for each order of directions under which the mistake still fits */
    int wrong_answers;
} diagnosis;

/* Weighs the sitting's failure, and runs the program on more cases while any mistake fits. */
diagnosis diagnosis_begin(sitting *exam);

/* Weighs the failure as it is now. A sentence, or NULL. */
const char *diagnosis_end(diagnosis *notes, const sitting *exam);
