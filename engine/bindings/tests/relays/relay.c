/* Passes each line to the C library, and prints the nanoseconds that it took, a tab and the reply. */

#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "turnwright.h"

static long long now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

int main(void) {
    Turnwright *engine = turnwright_new();
    char *line = NULL;
    for (size_t size = 0; getline(&line, &size, stdin) > 0;) {
        long long start = now();
        char *reply = turnwright_call(engine, line);
        printf("%lld\t%s\n", now() - start, reply);
        turnwright_free_reply(reply);
    }
    free(line);
    turnwright_free(engine);
    return 0;
}
