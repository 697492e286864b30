#include "desktop/gl/programs.h"

#include <stdio.h>
#include <string.h>

#define LOG_BYTES 2048

typedef struct Recipe {
    const char *vertex, *fragment;
    const char *definitions; /* put before both */
} Recipe;

static const Recipe recipes[PROGRAM_COUNT] = {
    [LOOK_LIMESTONE] = {"level.vert", "stone.frag", "#define LIMESTONE\n"},
    [LOOK_BASALT] = {"level.vert", "stone.frag", "#define BASALT\n"},
    [LOOK_SKY] = {"backdrop.vert", "sky.frag", ""},
    [LOOK_CORNICE] = {"level.vert", "cornice.frag", "#define CORNICE\n"},
    [LOOK_TRIM] = {"level.vert", "trim.frag", ""},
    [LOOK_IVY] = {"level.vert", "ivy.frag", ""},
    [LOOK_WIRE] = {"level.vert", "wire.frag", ""},
    [LOOK_GLASS] = {"level.vert", "glass.frag", ""},
    [LOOK_GRATE] = {"level.vert", "grate.frag", ""},
    [PROGRAM_LEVEL_POSITION] = {"level.vert", "position.frag", ""},
    [PROGRAM_STARRY_SKY] = {"backdrop.vert", "sky.frag", "#define STARS\n"},
    [PROGRAM_SEA] = {"backdrop.vert", "sea.frag", "#define SEA\n"},
    [PROGRAM_TOWERS] = {"backdrop.vert", "tower.frag", "#define TOWERS\n"},
    [PROGRAM_MODEL] = {"model.vert", "model.frag", ""},
    [PROGRAM_PLATFORM] = {"model.vert", "model.frag", "#define PLATFORM\n"},
    [PROGRAM_GEL] = {"gel.vert", "gel.frag", ""},
    [PROGRAM_GEL_ON_GLASS] = {"gel.vert", "gel.frag", "#define GLASS\n"},
    [PROGRAM_GEL_ON_MODEL] = {"model.vert", "model.frag", "#define GEL\n"},
    [PROGRAM_MODEL_POSITION] = {"model.vert", "position.frag", ""},
    [PROGRAM_PORTAL] = {"sheet.vert", "portal.frag", "#define PORTAL\n"},
    [PROGRAM_SWIRLING_PORTAL] = {"sheet.vert", "portal.frag", "#define PORTAL\n#define SWIRL\n"},
    [PROGRAM_SHEET] = {"sheet.vert", "sheet.frag", ""},
    [PROGRAM_WATER] = {"sheet.vert", "water.frag", ""},
    [PROGRAM_FIZZLER] = {"sheet.vert", "fizzler.frag", ""},
    [PROGRAM_RAY] = {"ray.vert", "ray.frag", ""},
    [PROGRAM_BRIDGE] = {"sheet.vert", "bridge.frag", ""},
    [PROGRAM_FLOW] = {"flow.vert", "flow.frag", ""},
    [PROGRAM_OUTLINE] = {"outline.vert", "outline.frag", ""},
    [PROGRAM_LINE] = {"line.vert", "line.frag", ""},
    [PROGRAM_OVERLAY] = {"overlay.vert", "overlay.frag", ""},
};

#define UNIFORM_NAME(id, name) #name,
static const char *const uniform_names[UNIFORM_COUNT] = {UNIFORM_LIST(UNIFORM_NAME)};

static const char *const sampler_names[UNIT_COUNT] = {
    [UNIT_CLOUDS] = "cloud_texture",
    [UNIT_LIGHTMAP] = "lightmap",
    [UNIT_FONT] = "font",
    [UNIT_STAINS] = "stains",
};

static const char *shader_text(const char *name) {
    const ShaderFile *file = shader_files;
    while (file->name && strcmp(file->name, name) != 0)
        file++;
    return file->name ? file->text : "#error no such file\n";
}

static bool attach_shader(GLuint program, GLenum stage, const char *name, const char *definitions) {
    const char *pieces[] = {"#version 330 core\n", definitions, shader_text(name)};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, COUNT_OF(pieces), pieces, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[LOG_BYTES] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        fprintf(stderr, "postern: the OpenGL driver cannot compile %s:\n%s\n", name, log);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled;
}

static bool link_program(GLuint program, const Recipe *recipe) {
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[LOG_BYTES] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        fprintf(stderr, "postern: the OpenGL driver cannot link %s with %s:\n%s\n", recipe->vertex,
                recipe->fragment, log);
    }
    return linked;
}

static bool build_program(Program *program, const Recipe *recipe) {
    program->name = glCreateProgram();
    if (!attach_shader(program->name, GL_VERTEX_SHADER, recipe->vertex, recipe->definitions) ||
        !attach_shader(program->name, GL_FRAGMENT_SHADER, recipe->fragment, recipe->definitions) ||
        !link_program(program->name, recipe))
        return false;

    glUseProgram(program->name);
    for (int i = 0; i < UNIFORM_COUNT; i++)
        program->uniforms[i] = glGetUniformLocation(program->name, uniform_names[i]);
    for (int unit = 0; unit < UNIT_COUNT; unit++)
        glUniform1i(glGetUniformLocation(program->name, sampler_names[unit]), unit);
    return true;
}

bool programs_build(Program programs[PROGRAM_COUNT]) {
    for (int i = 0; i < PROGRAM_COUNT; i++)
        if (!build_program(&programs[i], &recipes[i]))
            return false;
    return true;
}

void programs_delete(Program programs[PROGRAM_COUNT]) {
    for (int i = 0; i < PROGRAM_COUNT; i++)
        glDeleteProgram(programs[i].name);
}
