#include "desktop/report.h"

#include <stdarg.h>
#include <stdio.h>

void report(const char *format, ...) {
    va_list values;
    va_start(values, format);
    (void)fputs("postern: ", stderr);
    (void)vfprintf(stderr, format, values);
    (void)fputc('\n', stderr);
    va_end(values);
}
