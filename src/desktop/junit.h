/* The results of tests as JUnit XML, which CI services show. */
#pragma once

#include <stdbool.h>

typedef struct TestResult {
    const char *name;
    double seconds;
    const char *failure; /* NULL if it passed or was skipped */
    int line;            /* of the failure, or 0 */
    bool was_skipped;
} TestResult;

/* Reports any failure. */
bool junit_write(const char *path, const char *suite, const TestResult *results, int count);
