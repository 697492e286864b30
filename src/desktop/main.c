#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "desktop/command.h"
#include "desktop/report.h"

int main(int count, char **words) {
    ExitStatus status = command_line_run(count - 1, words + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        report("cannot write to standard output: %s", strerror(errno));
        return STATUS_FAILED;
    }
    return (int)status;
}
