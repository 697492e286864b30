/* Lights, animates, culls and draws all the entities of a level, through the class of each type. */
#pragma once

#include "scene/entities/entity_visual.h"

extern const EntityVisualClass *const entity_visual_classes[ENTITY_TYPE_COUNT];

typedef struct EntityVisuals {
    const VisualContext *context;
    EntityVisual *by_entity;
    bool *is_resting; /* by entity, and apart, so that a tick reads nothing else of most decor */
    BodyVisual *by_body;
    void *by_type[ENTITY_TYPE_COUNT]; /* what EntityVisualClass.start made, or NULL */
} EntityVisuals;

/* The order in which entities are added to a list that is too short for all of them. */
typedef enum DrawPriority {
    PRIORITY_SEEN_PUZZLE,
    PRIORITY_SEEN_DECOR,
    PRIORITY_HIDDEN_PUZZLE,
    PRIORITY_HIDDEN_DECOR,
} DrawPriority;

void entity_visuals_start(EntityVisuals *visuals, const VisualContext *context, Arena *arena);
void entity_visuals_resync(EntityVisuals *visuals);
void entity_visuals_relight(EntityVisuals *visuals);
void entity_visuals_tick(EntityVisuals *visuals);
void entity_visuals_on_event(EntityVisuals *visuals, const Event *event);
void entity_visuals_number_signs(EntityVisuals *visuals, int number);

/* Adds the fixed parts of the entities of one priority. Unless `query` can test lines of sight, all have the
 * first priority. */
void entity_visuals_add(EntityVisuals *visuals, const VisibilityQuery *query, DrawPriority priority);

void entity_visuals_add_body(EntityVisuals *visuals, BodyId id, const Transform *pose);
void entity_visuals_add_beam(EntityVisuals *visuals, EntityId id, const BeamPiece *piece, float start);

/* The bit (1 << Pictogram) of each kind of element in the level. */
uint64_t entity_visuals_pictograms(const Game *game);
