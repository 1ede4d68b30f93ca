/* Null pointers, bad bytes and threads get replies, and leak nothing. */

#include <assert.h>
#include <pthread.h>
#include <string.h>

#include "turnwright.h"

static void expect(char *reply, const char *part) {
    assert(reply != NULL && strstr(reply, part) != NULL);
    turnwright_free_reply(reply);
}

static void *play(void *engine) {
    expect(turnwright_call(engine, "{\"method\":\"simulate\",\"params\":{\"rules\":\"rules-1\",\"battles\":2}}"),
           "\"battles\":2");
    return NULL;
}

int main(void) {
    Turnwright *engine = turnwright_new();
    expect(turnwright_call(NULL, "{}"), "the engine is NULL");
    expect(turnwright_call(engine, NULL), "the request is NULL");
    expect(turnwright_call(engine, ""), "bad_request");
    expect(turnwright_call(engine, "\xff\xfe"), "UTF-8");
    expect(turnwright_call(engine, "{\"id\":\"\\u0000\",\"method\":\"about\"}"), "\"\\u0000\",\"result\"");
    expect(turnwright_call(engine, "{\"method\":\"load\",\"params\":{\"packs\":[{\"built_in\":\"skirmish\"}]}}"),
           "rules-1");

    /* Game engines' worker threads have small stacks. */
    pthread_t threads[4];
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 256 * 1024);
    for (int index = 0; index < 4; index++) pthread_create(&threads[index], &small, play, engine);
    for (int index = 0; index < 4; index++) pthread_join(threads[index], NULL);
    pthread_attr_destroy(&small);

    char *late = turnwright_call(engine, "{\"method\":\"about\"}");
    turnwright_free(engine);
    expect(late, "skirmish");
    turnwright_free(NULL);
    turnwright_free_reply(NULL);
    return 0;
}
