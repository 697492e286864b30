/* Reads a text as words, and remembers the first thing that was wrong with it. */
#pragma once

#include <stdbool.h>

#define WORD_MAX_BYTES 40
#define WORDS_ERROR_BYTES 400

typedef struct Words {
    const char *file, *rest;
    int line;                      /* of the word */
    char word[WORD_MAX_BYTES];     /* the next one; empty at the end, and after an error */
    char error[WORDS_ERROR_BYTES]; /* "FILE:LINE: error: MESSAGE", or empty */
} Words;

/* Words are parted by white space, and # starts a comment. */
Words words_start(const char *file, const char *text);
void words_skip(Words *words);

/* Skips the next word if it is `word`. */
bool words_accept(Words *words, const char *word);

bool words_at_number(const Words *words);
float words_number(Words *words);
int words_count(Words *words, int least, int most);

/* Says what was expected in place of the next word. */
void words_expected(Words *words, const char *what);
void words_fail(Words *words, int line, const char *message);
