#include "gl/software/quirks.h"

#include <stdio.h>
#include <string.h>

/* The driver's memory goes by draws. A view has about DRAWS_OF_A_VIEW besides those of its items. */
#define BATCH_DRAWS 130
#define DRAWS_OF_A_VIEW 12

/* A view of more pixels than this is worth filling while its children are binned. A view with no children is
 * left for the end, since a second visit finds its pixels gone from the cache. */
#define LARGE_PIXELS 100000

#define FENCE_TIMEOUT_NANOSECONDS 1000000000

/* The most that relaying one uniform adds to any of the texts. */
#define RELAY_BYTES 256

DriverQuirks quirks_detect(void) {
    static const char *const names[] = {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
    const char *driver = (const char *)glGetString(GL_RENDERER);
    for (int i = 0; i < COUNT_OF(names) && driver; i++)
        if (strstr(driver, names[i]))
            return (DriverQuirks){true, true, true, true, QUALITY_FAST};
    return (DriverQuirks){.default_quality = QUALITY_BEST};
}

void quirks_begin_frame(DriverQuirks *quirks) {
    quirks->batch_draw_count = 0;
}

void quirks_end_opaque(DriverQuirks *quirks, const View *view) {
    bool is_large = view->first_child != VIEW_NONE && scissor_area(view->scissor) > LARGE_PIXELS;
    quirks->batch_draw_count += DRAWS_OF_A_VIEW + view->opaque.count + view->translucent.count;
    if (!quirks->flushes_in_batches || (quirks->batch_draw_count < BATCH_DRAWS && !is_large))
        return;
    GLsync oldest = quirks->batch_fences[0];
    quirks->batch_fences[0] = quirks->batch_fences[1];
    quirks->batch_fences[1] = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    quirks->batch_draw_count = 0;
    glFlush();

    /* The driver has two batches to be busy with meanwhile. */
    if (oldest)
        glClientWaitSync(oldest, 0, FENCE_TIMEOUT_NANOSECONDS);
    glDeleteSync(oldest);
}

/* A rewritten fragment shader, and what the vertex stage needs in order to serve it. */
typedef struct UniformRelay {
    char *fragment, *declarations, *statements;
} UniformRelay;

static char *end_of(char *text) {
    return text + strlen(text);
}

/* Handles a line of the form "uniform TYPE NAME;", where the type is a number, a vector or a small matrix. */
static bool relay_uniform(const UniformRelay *relay, const char *line) {
    char type[8], name[32], end = 0;
    if (strncmp(line, "uniform ", strlen("uniform ")) != 0 ||
        sscanf(line, "uniform %7s %31[a-z_0-9]%c", type, name, &end) != 3 || end != ';' ||
        !strstr("int float vec2 vec3 vec4 mat4x3", type))
        return false;
    (void)snprintf(end_of(relay->fragment), RELAY_BYTES, "flat in %s relayed_%s;\n#define %s relayed_%s\n",
                   type, name, name, name);
    char statement[RELAY_BYTES];
    (void)snprintf(statement, sizeof statement, " relayed_%s = %s;\n", name, name);
    if (!strstr(relay->statements, statement)) {
        (void)snprintf(end_of(relay->statements), RELAY_BYTES, "%s", statement);
        (void)snprintf(end_of(relay->declarations), RELAY_BYTES, "uniform %s %s;\nflat out %s relayed_%s;\n",
                       type, name, type, name);
    }
    return true;
}

/* The relay is a second shader of the vertex stage, so that it may declare a uniform that the first does. It
 * has the stage's `main`, and calls the first shader's under another name. */
ShaderSources quirks_relay_uniforms(Arena *arena, ShaderSources sources) {
    const char *text = sources.fragment;
    size_t size = strlen(text) + 1;
    for (const char *word = text; (word = strstr(word, "uniform ")); word++)
        size += RELAY_BYTES;
    UniformRelay relay = {ARENA_NEW(arena, char, size), ARENA_NEW(arena, char, size),
                          ARENA_NEW(arena, char, size)};
    for (size_t length; *text; text += length) {
        length = strcspn(text, "\n");
        length += text[length] != '\0';
        if (!relay_uniform(&relay, text))
            memcpy(end_of(relay.fragment), text, length);
    }
    const char *head = arena_format(arena, "%svoid shade();\nvoid main() {\n shade();\n", relay.declarations);
    return (ShaderSources){arena_format(arena, "#define main shade\n%s", sources.vertex), relay.fragment,
                           arena_format(arena, "%s%s}\n", head, relay.statements)};
}

/* The shader shifts each byte to the top and does not mask those below it, so each byte allows for them. */
static uint32_t pack_corners(const uint8_t corners[4]) {
    uint32_t word = 0;
    for (int i = 3; i >= 0; i--) {
        int rounding = (int)(word >> 31);
        word = word >> 8 | (uint32_t)(int_max(corners[i] - rounding, 0) ^ 0x80) << 24;
    }
    return word;
}

static uint32_t *pack_texels(Arena *arena, int channels, int width, int height, const uint8_t *texels,
                             Scissor part) {
    uint32_t *words = ARENA_NEW(arena, uint32_t, channels * scissor_area(part)), *word = words;
    ptrdiff_t stride = (ptrdiff_t)channels * width;
    for (int y = part.top; y < part.bottom; y++) {
        const uint8_t *row = texels + y * stride, *below = texels + int_min(y + 1, height - 1) * stride;
        for (ptrdiff_t i = (ptrdiff_t)channels * part.left; i < (ptrdiff_t)channels * part.right; i++) {
            ptrdiff_t right = i + channels < stride ? i + channels : i + channels - stride;
            *word++ = pack_corners((uint8_t[]){row[i], row[right], below[i], below[right]});
        }
    }
    return words;
}

void quirks_update_bilinear_texture(int unit, int width, int height, const uint8_t *texels, Scissor part) {
    Arena scratch = {0};
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glTexSubImage2D(GL_TEXTURE_RECTANGLE, 0, part.left, part.top, part.right - part.left,
                    part.bottom - part.top, GL_RGBA_INTEGER, GL_INT,
                    pack_texels(&scratch, 4, width, height, texels, part));
    arena_release(&scratch);
}

GLuint quirks_bilinear_texture(int unit, int channels, int width, int height, const uint8_t *texels) {
    Arena scratch = {0};
    const uint32_t *words =
        pack_texels(&scratch, channels, width, height, texels, (Scissor){0, 0, width, height});
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(GL_TEXTURE_RECTANGLE, texture);
    glTexImage2D(GL_TEXTURE_RECTANGLE, 0, channels == 2 ? GL_RG32I : GL_RGBA32I, width, height, 0,
                 channels == 2 ? GL_RG_INTEGER : GL_RGBA_INTEGER, GL_INT, words);
    glTexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    arena_release(&scratch);
    return texture;
}
