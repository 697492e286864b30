/* Runs a harness on its samples and on findings/READER, or, given a folder, writes the samples into it. */
#include <stdio.h>

#include "fuzz/fuzzing.h"

static const char *folder;
static int sample_count;

static void run(const void *bytes, size_t size) {
    LLVMFuzzerTestOneInput(bytes, size);
    sample_count++;
}

static void write_out(const void *bytes, size_t size) {
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/sample-%d", folder, sample_count++);
    FILE *stream = fopen(path, "wb");
    REQUIRE(stream && fwrite(bytes, 1, size, stream) == size && fclose(stream) == 0);
}

int main(int count, char **words) {
    folder = count > 1 ? words[1] : NULL;
    SampleTaker take = folder ? write_out : run;
    list_samples(take);
    REQUIRE(sample_count > 0);
    int finding_count = take_files("tests/fuzz/findings/" READER "/*", take);
    printf("%s: %d samples and %d past findings\n", READER, sample_count - finding_count, finding_count);
    return 0;
}
