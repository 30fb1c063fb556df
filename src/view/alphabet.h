/* The symbols of each judge's maps, and the numbers that its input leaves unsaid. */
#pragma once

#include <assert.h>
#include <sortie/io.h>

enum { MOST_JEWELS = 26, NIGHTMARE_BATTERY = 5 };

typedef struct {
    char wall, floor, start, goal;
    const char *chargers, *stairs; /* the upright stairs come first */
    const char *all;               /* for messages */
} alphabet;

static inline const alphabet *judge_alphabet(sortie_format judge) {
    static const alphabet ALPHABETS[] = {
        [SORTIE_FORMAT_HDU1072] = {'0', '1', '2', '3', "4", "", "0, 1, 2, 3 or 4"},
        [SORTIE_FORMAT_HDU1044] = {'*', '.', '@', '<', "", "", "*, ., @, < or the letter of one of its jewels"},
        [SORTIE_FORMAT_HDU1180] = {'*', '.', 'S', 'T', "", "|-", "*, ., |, -, S or T"},
    };
    assert(ALPHABETS[judge].stairs && ALPHABETS[judge].chargers);
    return &ALPHABETS[judge];
}
