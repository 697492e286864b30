#include "compiler/p2c/conversion.h"

const ItemNode *node_find_part(const ItemNode *node, ItemKind kind) {
    for (int i = 0; i < node->parts.count; i++)
        if (node->parts.items[i]->item->kind == kind)
            return node->parts.items[i];
    return NULL;
}

vec3s item_point(const PuzzleItem *item, float x, float y, float z) {
    Transform pose = {{{item_axis(item, ITEM_X), item_axis(item, ITEM_Y), item_axis(item, ITEM_Z)}},
                      voxel_centre(item->cell)};
    return transform_apply(&pose, vec(x, y, z - HALF_VOXEL));
}

Aabb item_box(const PuzzleItem *item, vec3s corner, vec3s opposite) {
    return aabb_between(item_point(item, corner.x, corner.y, corner.z),
                        item_point(item, opposite.x, opposite.y, opposite.z));
}

/* A handle may lie in the rock, but one beyond the grid means no more than one at its edge. */
CellRun node_extent(const Conversion *conversion, const ItemNode *node, ItemAxis axis) {
    CellRun run = {0};
    for (int i = 0; i < node->parts.count; i++) {
        Cell handle = node->parts.items[i]->item->cell;
        for (int k = 0; k < 3; k++)
            handle.raw[k] = int_clamp(handle.raw[k], -1, conversion->puzzle->voxels.size.raw[k]);
        int along = cell_dot(cell_along(handle, node->item->cell, -1), node->item->axes[axis]);
        run = (CellRun){int_min(run.first, along), int_max(run.last, along)};
    }
    return run;
}

int item_choice(Conversion *conversion, const PuzzleItem *item, ItemProperty property, int count) {
    float value = item_property(item, property, 0);
    if (value >= 0 && value < (float)count && value == floorf(value))
        return (int)value;
    conversion_warn(conversion, item->block, "%s has %g for %s, which is no stock value; 0 is used instead",
                    item_describe(item).text, (double)value, item_property_names[property]);
    return 0;
}

void conversion_replace_face(Conversion *conversion, const PuzzleItem *item) {
    *grid_find(&conversion->replaced_faces, item->cell) |= (uint8_t)(1 << cell_side_of(item->axes[ITEM_Z]));
}

EntryList *conversion_add_entity(Conversion *conversion, const ItemNode *origin, const char *type,
                                 const char *id) {
    EntryList *entities = &conversion->level.entities;
    LIST_PUSH(conversion->arena, conversion->entity_items, origin);
    entry_begin(entities);
    write_text(entities, "type", type);
    if (id)
        write_text(entities, "id", id);
    return entities;
}

void conversion_add_alcove(Conversion *conversion, Aabb box, const char *note) {
    entry_begin(&conversion->alcoves);
    write_box(&conversion->alcoves, box);
    write_text(&conversion->alcoves, "surface", "dark");
    write_text(&conversion->alcoves, "note", note);
}

ShortString item_describe(const PuzzleItem *item) {
    vec3s at = voxel_centre(item->cell);
    return string_format("item %d, \"%s\", in voxel %d %d %d (at [%.1f, %.1f, %.1f])", item->index,
                         string_one_line(string_view(item->type)).text, item->cell.x, item->cell.y,
                         item->cell.z, (double)at.x, (double)at.y, (double)at.z);
}

void conversion_warn(Conversion *conversion, const KeyValue *place, const char *format, ...) {
    FORMAT_ARGUMENTS(message, format);
    source_error(conversion->source, place->offset, "", "%s", message.text);
    LIST_PUSH(conversion->arena, conversion->omissions, '\n');
    LIST_APPEND(conversion->arena, conversion->omissions, message.text, (int)strlen(message.text));
}

void conversion_leave_out(Conversion *conversion, ItemNode *node, const char *reason) {
    node->is_left_out = true;
    conversion_warn(conversion, node->item->block, "%s is left out: %s", item_describe(node->item).text,
                    reason);
}
