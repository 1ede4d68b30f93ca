/* Plays a fight: the host commands the heroes, and the AI plays the monsters. */

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "turnwright.h"

enum { ID_SIZE = 64, TEXT_SIZE = 512 };

/* Sends a request written as for printf, and exits on an error. The caller frees the reply. */
static char *ask(Turnwright *engine, const char *format, ...) {
    char request[TEXT_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(request, sizeof request, format, values);
    va_end(values);
    char *reply = turnwright_call(engine, request);
    if (strncmp(reply, "{\"error\"", strlen("{\"error\"")) == 0) {
        fprintf(stderr, "%s\n", reply);
        exit(EXIT_FAILURE);
    }
    return reply;
}

/* Copies the string that follows `lead`, and returns where it starts, or NULL. A game would use a JSON library. */
static const char *read_after(const char *json, const char *lead, char *out, size_t size) {
    const char *start = json ? strstr(json, lead) : NULL;
    if (!start) return NULL;
    start += strlen(lead);
    snprintf(out, size, "%.*s", (int)strcspn(start, "\""), start);
    return start;
}

/* A game shows the menu to the player. Here the first skill hits its first target. */
static void command(Turnwright *engine, const char *battle, const char *unit) {
    char skill[ID_SIZE] = "", target[ID_SIZE] = "";
    char *menu = ask(engine, "{\"method\":\"commands\",\"params\":{\"battle\":\"%s\",\"unit\":\"%s\"}}", battle, unit);
    read_after(menu, "\"skill\":\"", skill, sizeof skill);
    read_after(menu, "\"targets\":[\"", target, sizeof target);
    turnwright_free_reply(menu);
    turnwright_free_reply(ask(engine,
                              "{\"method\":\"play\",\"params\":{\"battle\":\"%s\",\"inputs\":"
                              "[{\"submit\":{\"unit\":\"%s\",\"skill\":\"%s\",\"target\":\"%s\"}}]}}",
                              battle, unit, skill, target));
}

int main(void) {
    char rules[ID_SIZE] = "", battle[ID_SIZE] = "", unit[ID_SIZE], text[TEXT_SIZE];
    Turnwright *engine = turnwright_new();

    char *reply = ask(engine, "{\"method\":\"load\",\"params\":{\"packs\":[{\"built_in\":\"skirmish\"}]}}");
    read_after(reply, "\"rules\":\"", rules, sizeof rules);
    turnwright_free_reply(reply);

    reply = ask(engine, "{\"method\":\"start\",\"params\":{\"rules\":\"%s\",\"seed\":7,\"host_teams\":[\"heroes\"]}}",
                rules);
    read_after(reply, "\"battle\":\"", battle, sizeof battle);
    turnwright_free_reply(reply);

    for (int over = 0; !over;) {
        reply = ask(engine, "{\"method\":\"play\",\"params\":{\"battle\":\"%s\",\"inputs\":[\"advance\"],\"narrate\":true}}",
                    battle);
        for (const char *rest = reply; (rest = read_after(rest, "\"text\":\"", text, sizeof text));) puts(text);
        if (read_after(reply, "\"pending\":[\"", unit, sizeof unit)) command(engine, battle, unit);
        over = strstr(reply, "\"status\":\"over\"") != NULL;
        turnwright_free_reply(reply);
    }
    turnwright_free(engine);
    return EXIT_SUCCESS;
}
