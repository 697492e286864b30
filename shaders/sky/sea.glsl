// What the flat sea, its patch of waves, and the level's own share of it have in common.
uniform vec3 sea_state; // its level, the size of its net of foam in metres, and the height of its waves

const float LEAST_EYE_HEIGHT = 0.05;

float height_over_sea(vec3 place) {
    return max(place.y - sea_state.x, LEAST_EYE_HEIGHT);
}
