/* The types for which the simulation does nothing. A prop is solid through its faces in the level. */
#include "game/entity_class.h"

const EntityClass prop_class = {0};
const EntityClass light_class = {0};
const EntityClass gloom_class = {0};
const EntityClass mirror_class = {0};
const EntityClass crystal_class = {0};
const EntityClass sign_class = {0};
const EntityClass screen_class = {0};
const EntityClass banner_class = {0};
const EntityClass torch_class = {0};
const EntityClass fireflies_class = {0};
const EntityClass grass_class = {0};
const EntityClass music_class = {0};
const EntityClass sound_class = {0};
const EntityClass viewpoint_class = {0};
