#include "gl/device/programs.h"

#include <stdio.h>
#include <string.h>

#include "base/text/short_string.h"
#include "gl/device/resources.h"
#include "gl/software/quirks.h"

#define LOG_BYTES 2048

/* Besides `pixel`, a fragment shader that is not COLOR_ONLY writes 1 / depth to a second output, for depth of
 * field. The shader's own `main` is renamed, and called from this one. */
#define FRAGMENT_PROLOGUE "#define main shade\n"
static const char fragment_epilogue[] = "#undef main\n"
                                        "#ifndef COLOR_ONLY\n"
                                        "out float inverse_depth;\n"
                                        "#endif\n"
                                        "void main() {\n"
                                        "    shade();\n"
                                        "#if defined(INFINITELY_FAR)\n"
                                        "    inverse_depth = 0.0;\n"
                                        "#elif !defined(COLOR_ONLY)\n"
                                        "    inverse_depth = gl_FragCoord.w;\n"
                                        "#endif\n"
                                        "}\n";

typedef struct ProgramDesc {
    const char *vertex, *fragment;
    int sides;
    const char *defines;
} ProgramDesc;

#define PROGRAM_DESC(id, ...) {__VA_ARGS__},
/* clang-format off */
#define FINISH_DESC(name, defines) {"level/level.vert", "finishes/" #name ".frag", 1, defines},
#define PATTERN_DESCS(NAME, name, ...) FINISH_DESC(name, "FINISH") FINISH_DESC(name, "FINISH FINE")
static const ProgramDesc descs[PROGRAM_COUNT] = {
    PROGRAM_LIST(PROGRAM_DESC) FINISH_PATTERNS(PATTERN_DESCS) FINISH_DESC(picture, "PICTURE") FINISH_DESC(picture, "PICTURE FINE")};
/* clang-format on */

ProgramId program_of_finish(FinishPattern pattern, Surface surface, bool is_fine) {
    if (pattern == FINISH_STONE && surface == SURFACE_DARK)
        return is_fine ? PROGRAM_FINE_BASALT : PROGRAM_BASALT;
    return (ProgramId)(PROGRAM_FIRST_FINISH + 2 * (int)pattern + is_fine);
}

#define UNIFORM_NAME(id, name) #name,
static const char *const uniform_names[UNIFORM_COUNT] = {UNIFORM_LIST(UNIFORM_NAME)};
static const char *const sampler_names[UNIT_COUNT] = {SAMPLER_LIST(UNIFORM_NAME)};

static const char *shader_text(const char *name) {
    const ShaderFile *file = shader_files;
    while (file->name && strcmp(file->name, name) != 0)
        file++;
    return file->name ? file->text : "#error no such file\n";
}

static bool attach_shader(GLuint program, GLenum stage, const char *name, const char *defines,
                          const char *text) {
    bool is_fragment = stage == GL_FRAGMENT_SHADER;
    const char *pieces[] = {"#version 330 core\n", defines, is_fragment ? FRAGMENT_PROLOGUE : "", text,
                            is_fragment ? fragment_epilogue : ""};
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

static bool attach_shaders(GLuint program, const ProgramDesc *desc, bool relays_uniforms) {
    ShortString defines = {""};
    for (StringView rest = string_view(desc->defines), word; (word = string_take_word(&rest)).size > 0;)
        string_append(&defines, "#define %.*s\n", (int)word.size, word.bytes);
    Arena scratch = {0};
    ShaderSources sources = {shader_text(desc->vertex), shader_text(desc->fragment)};
    if (relays_uniforms)
        sources = quirks_relay_uniforms(&scratch, sources);
    bool compiled =
        attach_shader(program, GL_VERTEX_SHADER, desc->vertex, defines.text, sources.vertex) &&
        (!sources.second_vertex ||
         attach_shader(program, GL_VERTEX_SHADER, desc->fragment, "", sources.second_vertex)) &&
        attach_shader(program, GL_FRAGMENT_SHADER, desc->fragment, defines.text, sources.fragment);
    arena_release(&scratch);
    return compiled;
}

/* The shaders are already marked for deletion, so this frees them. */
static void detach_shaders(GLuint program) {
    GLuint shaders[3];
    GLsizei count = 0;
    glGetAttachedShaders(program, COUNT_OF(shaders), &count, shaders);
    for (int i = 0; i < count; i++)
        glDetachShader(program, shaders[i]);
}

bool program_link(GlProgram *program, ProgramId id, bool relays_uniforms) {
    const ProgramDesc *desc = &descs[id];
    GLuint name = glCreateProgram();
    *program = (GlProgram){name, desc->sides == 2};
    if (!attach_shaders(name, desc, relays_uniforms))
        return false;
    glBindFragDataLocation(name, 0, "pixel");
    glBindFragDataLocation(name, 1, "inverse_depth");
    glLinkProgram(name);
    detach_shaders(name);
    GLint linked = GL_FALSE;
    glGetProgramiv(name, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[LOG_BYTES] = "";
        glGetProgramInfoLog(name, sizeof log, NULL, log);
        fprintf(stderr, "postern: the OpenGL driver cannot link %s with %s:\n%s\n", desc->vertex,
                desc->fragment, log);
        return false;
    }

    glUseProgram(name);
    for (int i = 0; i < UNIFORM_COUNT; i++)
        program->uniforms[i] = glGetUniformLocation(name, uniform_names[i]);
    for (int unit = 0; unit < UNIT_COUNT; unit++)
        glUniform1i(glGetUniformLocation(name, sampler_names[unit]), unit);
    return true;
}
