#include "level/look.h"

#define BUILT_IN_FINISH(NAME, name, white, dark, trim) {FINISH_##NAME, trim, {{white}, {dark}}},

const Finish *look_finish(const Look *look, FinishId finish) {
    static const Finish built_in[FINISH_BUILT_IN_COUNT] = {FINISH_PATTERNS(BUILT_IN_FINISH)};
    return finish < FINISH_BUILT_IN_COUNT ? &built_in[finish]
                                          : &look->finishes[finish - FINISH_BUILT_IN_COUNT];
}
