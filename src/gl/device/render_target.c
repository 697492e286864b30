#include "gl/device/render_target.h"

#include "gl/device/resources.h"

void render_target_delete(RenderTarget *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->texture);
    glDeleteRenderbuffers(3, (GLuint[]){target->color, target->inverse_depth, target->depth_stencil});
    *target = (RenderTarget){0};
}

static GLuint attach_buffer(const RenderTargetDesc *desc, GLenum attachment, GLenum format) {
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, desc->samples > 1 ? desc->samples : 0, format,
                                     desc->width, desc->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

static GLuint attach_texture(const RenderTargetDesc *desc) {
    bool is_bgra = desc->format == GL_BGRA;
    GLuint texture = 0;
    glGenTextures(1, &texture);
    texture_bind(UNIT_SOURCE, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, is_bgra ? GL_RGBA : (GLint)desc->format, desc->width, desc->height, 0,
                 is_bgra ? GL_BGRA : GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glBindTexture(GL_TEXTURE_2D, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    return texture;
}

/* A texture for a sampler2DShadow, which filters the results of its comparisons. */
static GLuint attach_shadow_map(const RenderTargetDesc *desc) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    texture_bind(UNIT_SOURCE, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)desc->format, desc->width, desc->height, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_SHORT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindTexture(GL_TEXTURE_2D, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture, 0);
    glDrawBuffers(1, (GLenum[]){GL_NONE});
    glReadBuffer(GL_NONE);
    return texture;
}

static void target_create(RenderTarget *target, RenderTargetDesc desc) {
    *target = (RenderTarget){.desc = desc};
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    if (desc.format == GL_DEPTH_COMPONENT16)
        target->texture = attach_shadow_map(&desc);
    else if (desc.samples > 1)
        target->color = attach_buffer(&desc, GL_COLOR_ATTACHMENT0, desc.format);
    else
        target->texture = attach_texture(&desc);
    if (desc.has_depth)
        target->depth_stencil = attach_buffer(&desc, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8);
    if (desc.has_inverse_depth) {
        target->inverse_depth = attach_buffer(&desc, GL_COLOR_ATTACHMENT1, GL_R16F);
        glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    }
    target->is_complete = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static bool descs_are_equal(const RenderTargetDesc *a, const RenderTargetDesc *b) {
    return a->width == b->width && a->height == b->height && a->samples == b->samples &&
           a->format == b->format && a->has_depth == b->has_depth &&
           a->has_inverse_depth == b->has_inverse_depth;
}

bool render_target_bind(RenderTarget *target, RenderTargetDesc desc) {
    if (!descs_are_equal(&target->desc, &desc)) {
        render_target_delete(target);
        target_create(target, desc);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, desc.width, desc.height);
    return target->is_complete;
}
