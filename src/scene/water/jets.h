/* The look of flow: a jet's tube and its splash, and the current at an end under water. */
#pragma once

#include "scene/visuals/context.h"

/* A jet as the last tick left it. Once it is cut off it lives on, while its tail falls along its arc. */
typedef struct Stream {
    int count; /* 0 if there is none */
    JetPoint points[JET_MAX_POINTS];
    float radius;
    JetEnd end;
    vec3s normal;
    int age_ticks, cut_ticks;
    vec3s mouth[2]; /* the half axes of the oval that it fills as it leaves */
    LightSample light;
    DynamicMesh mesh;
} Stream;

/* Each opening has two streams: the one that it pours, and the last that was cut off. */
typedef struct Jets {
    int count;
    Stream *streams;
} Jets;

Jets jets_start(const VisualContext *context, Arena *arena);
void jets_tick(Jets *jets, const VisualContext *context);
void jets_clear(Jets *jets);
void jets_add(Jets *jets, const VisualContext *context);

/* How hard a stream strikes where it ends, from 0 to 1. */
float stream_splash_strength(const Stream *stream);

/* Bubbles that rise from within `radius` of a point to the height `top`. */
void bubbles_add_rising(const VisualContext *context, vec3s from, float radius, float top, int count);
