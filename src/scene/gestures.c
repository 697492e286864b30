#include "scene/gestures.h"

#include "scene/looks/dressing.h"
#include "scene/planner.h"

void scene_set_number(Scene *scene, int number) {
    sign_engrave(scene->looks, number);
}

bool scene_faces_screen(const Scene *scene, int player) {
    return !scene_is_steering(scene, player) && terminal_faced(scene->looks, player) != ENTITY_NONE;
}

bool scene_is_steering(const Scene *scene, int player) {
    return terminal_is_steered(scene->looks, player);
}

bool scene_use_screen(Scene *scene, int player) {
    return terminal_use(scene->looks, player);
}

bool scene_steer_screen(Scene *scene, int player, float right, float up) {
    if (!scene_is_steering(scene, player))
        return false;
    terminal_steer(scene->looks, right, up);
    return true;
}

void scene_point(Scene *scene, int player) {
    marker_place(scene->looks, player);
}
