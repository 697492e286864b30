#include "words.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SPACES " \t\r\n"
#define LARGEST_NUMBER 10000.0f

Words words_start(const char *file, const char *text) {
    Words words = {.file = file, .rest = text, .line = 1};
    words_skip(&words);
    return words;
}

void words_skip(Words *words) {
    const char *text = words->rest;
    while (*text && strchr(SPACES "#", *text)) {
        words->line += *text == '\n';
        text += *text == '#' ? strcspn(text, "\n") : 1;
    }
    size_t length = strcspn(text, SPACES "#");
    words->rest = text + length;
    if (length >= sizeof words->word) {
        words_fail(words, words->line, "this word is too long");
        return;
    }
    memcpy(words->word, text, length);
    words->word[length] = '\0';
}

bool words_accept(Words *words, const char *word) {
    bool matches = strcmp(words->word, word) == 0;
    if (matches)
        words_skip(words);
    return matches;
}

bool words_at_number(const Words *words) {
    char *end = NULL;
    float value = strtof(words->word, &end);
    return end != words->word && !*end && fabsf(value) <= LARGEST_NUMBER;
}

float words_number(Words *words) {
    if (!words_at_number(words)) {
        words_expected(words, "a number");
        return 0;
    }
    float value = strtof(words->word, NULL);
    words_skip(words);
    return value;
}

int words_count(Words *words, int least, int most) {
    float value = words_at_number(words) ? strtof(words->word, NULL) : NAN;
    if (value >= (float)least && value <= (float)most && value == floorf(value))
        return (int)words_number(words);
    char what[64];
    (void)snprintf(what, sizeof what, "a whole number from %d to %d", least, most);
    words_expected(words, what);
    return least;
}

void words_expected(Words *words, const char *what) {
    char message[WORDS_ERROR_BYTES / 2];
    if (words->word[0])
        (void)snprintf(message, sizeof message, "expected %s, not \"%s\"", what, words->word);
    else
        (void)snprintf(message, sizeof message, "expected %s, but the file ends", what);
    words_fail(words, words->line, message);
}

void words_fail(Words *words, int line, const char *message) {
    if (!words->error[0])
        (void)snprintf(words->error, sizeof words->error, "%s:%d: error: %s", words->file, line, message);
    words->rest = "";
    words->word[0] = '\0';
}
