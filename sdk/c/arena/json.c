#include "json.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "support.h"

enum { MAX_DEPTH = 128 };

static bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

static char *skip_space(char *at) {
    while (*at == ' ' || *at == '\t' || *at == '\r' || *at == '\n') at++;
    return at;
}

// Each read_ function returns the place after what it read, or null if that is ill-formed.

static char *read_hex(char *at, unsigned long *code) {
    if (strspn(at, "0123456789abcdefABCDEF") < 4) return NULL;
    const char digits[] = {at[0], at[1], at[2], at[3], '\0'};
    *code = strtoul(digits, NULL, 16);
    return at + 4;
}

static char *read_code_point(char *at, unsigned long *code) {
    at = read_hex(at, code);
    if (!at || *code < 0xd800 || *code > 0xdbff) return at;
    unsigned long low = 0;
    at = at[0] == '\\' && at[1] == 'u' ? read_hex(at + 2, &low) : NULL;
    if (!at || low < 0xdc00 || low > 0xdfff) return NULL;
    *code = 0x10000 + ((*code - 0xd800) << 10) + (low - 0xdc00);
    return at;
}

static char *write_utf8(char *out, unsigned long code) {
    static const unsigned char LEADS[] = {0x00, 0xc0, 0xe0, 0xf0};
    int rest = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(LEADS[rest] | code >> 6 * rest);
    while (rest-- > 0) *out++ = (char)(0x80 | (code >> 6 * rest & 0x3f));
    return out;
}

static char *read_string(char *at, const char **string) {
    static const char ESCAPES[] = "\"\\/bfnrt", MEANINGS[] = "\"\\/\b\f\n\r\t";
    if (*at++ != '"') return NULL;
    char *out = at;
    *string = out;
    while (*at != '"') {
        if (*at == '\0') return NULL;
        if (*at != '\\') {
            *out++ = *at++;
        } else if (at[1] == 'u') {
            unsigned long code = 0;
            at = read_code_point(at + 2, &code);
            if (!at) return NULL;
            out = write_utf8(out, code);
        } else {
            const char *escape = at[1] ? strchr(ESCAPES, at[1]) : NULL;
            if (!escape) return NULL;
            *out++ = MEANINGS[escape - ESCAPES];
            at += 2;
        }
    }
    *out = '\0';
    return at + 1;
}

static char *read_number(char *start, double *number) {
    char *at = start + (*start == '-');
    if (!is_digit(*at)) return NULL;
    // strtod costs far more fuel, and whole numbers below 2^53 are exact without it.
    double whole = 0;
    while (is_digit(*at)) whole = whole * 10 + (*at++ - '0');
    bool is_whole = *at != '.' && *at != 'e' && *at != 'E';
    *number = !is_whole ? strtod(start, &at) : *start == '-' ? -whole : whole;
    return at;
}

static char *read_word(char *at, const char *word) {
    return strncmp(at, word, strlen(word)) == 0 ? at + strlen(word) : NULL;
}

static ArenaJson *add_value(ArenaJsonParser *parser) {
    static const ArenaJson BLANK = {ARENA_JSON_NULL, NULL, NULL, 0, NULL, NULL};
    parser->values[parser->count] = BLANK;
    return &parser->values[parser->count++];
}

static char *read_value(ArenaJsonParser *parser, char *at, ArenaJson *value, int depth);

static char *read_items(ArenaJsonParser *parser, char *at, ArenaJson *parent, int depth) {
    char closer = parent->type == ARENA_JSON_OBJECT ? '}' : ']';
    if (depth > MAX_DEPTH) return NULL;
    at = skip_space(at + 1);
    if (*at == closer) return at + 1;
    for (const ArenaJson **link = &parent->first;; at++) {
        ArenaJson *item = add_value(parser);
        *link = item;
        link = &item->next;
        if (parent->type == ARENA_JSON_OBJECT) {
            at = read_string(skip_space(at), &item->key);
            if (!at) return NULL;
            at = skip_space(at);
            if (*at++ != ':') return NULL;
        }
        at = read_value(parser, at, item, depth + 1);
        if (!at) return NULL;
        at = skip_space(at);
        if (*at != ',') return *at == closer ? at + 1 : NULL;
    }
}

static char *read_value(ArenaJsonParser *parser, char *at, ArenaJson *value, int depth) {
    at = skip_space(at);
    switch (*at) {
    case '{':
    case '[':
        value->type = *at == '{' ? ARENA_JSON_OBJECT : ARENA_JSON_ARRAY;
        return read_items(parser, at, value, depth);
    case '"':
        value->type = ARENA_JSON_STRING;
        return read_string(at, &value->string);
    case 't':
    case 'f':
        value->type = ARENA_JSON_BOOLEAN;
        value->number = *at == 't';
        return read_word(at, *at == 't' ? "true" : "false");
    case 'n':
        return read_word(at, "null");
    default:
        value->type = ARENA_JSON_NUMBER;
        return read_number(at, &value->number);
    }
}

const ArenaJson *arena_json_parse(ArenaJsonParser *parser, char *text) {
    // Values point at each other, so all the room is made first. Each but the root has an opener.
    int most = 1;
    for (const char *at = text; *at; at++) most += *at == ',' || *at == '[' || *at == '{';
    parser->values =
        (ArenaJson *)arena_grow(parser->values, &parser->capacity, most, sizeof(ArenaJson));
    parser->count = 0;
    ArenaJson *root = add_value(parser);
    char *end = read_value(parser, text, root, 0);
    return end && *skip_space(end) == '\0' ? root : NULL;
}

void arena_json_free(ArenaJsonParser *parser) {
    free(parser->values);
    memset(parser, 0, sizeof *parser);
}

const ArenaJson *arena_json_get(const ArenaJson *object, const char *key) {
    ARENA_JSON_EACH(member, object) {
        if (member->key && strcmp(member->key, key) == 0) return member;
    }
    return NULL;
}

const ArenaJson *arena_json_at(const ArenaJson *array, int index) {
    const ArenaJson *item = array && index >= 0 ? array->first : NULL;
    while (item && index-- > 0) item = item->next;
    return item;
}

int arena_json_int(const ArenaJson *value) {
    return value && value->number >= INT_MIN && value->number <= INT_MAX ? (int)value->number : 0;
}

const char *arena_json_string(const ArenaJson *value) {
    return value && value->string ? value->string : "";
}

bool arena_json_is(const ArenaJson *value, const char *string) {
    return value && value->string && strcmp(value->string, string) == 0;
}
