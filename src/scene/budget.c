#include "scene/budget.h"

Budget budget_default(void) {
    return (Budget){
        .depth = 8,
        .views = 96,
        .least_area = 12,
        .oval_points = 64,
        .lift = 0.0005f,
        .things = 8192,
        .draws = 32768,
        .chunks = 131072,
        .lines = 16384,
        .overlay_items = 4096,
    };
}
