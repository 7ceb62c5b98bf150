#include "draw.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#include "support.h"

static void put_bytes(ArenaAnswer *answer, const char *bytes, int count) {
    int end = answer->draw_length + count;
    answer->draw = (char *)arena_grow(answer->draw, &answer->draw_capacity, end + 1, 1);
    memcpy(answer->draw + answer->draw_length, bytes, (size_t)count);
    answer->draw[end] = '\0';
    answer->draw_length = end;
}

static void put(ArenaAnswer *answer, const char *text) {
    put_bytes(answer, text, (int)strlen(text));
}

static void put_number(ArenaAnswer *answer, const char *prefix, double number) {
    char digits[32];
    // %g works in long double, which wasm has to emulate.
    if (fabs(number) <= INT_MAX && number == (int)number) {
        snprintf(digits, sizeof digits, "%d", (int)number);
    } else {
        snprintf(digits, sizeof digits, "%.9g", number);
    }
    put(answer, prefix);
    put(answer, digits);
}

/// The length of the UTF-8 character that starts `text`, or 0 if it is ill-formed.
static int character_length(const unsigned char *text) {
    int lead = text[0];
    if (lead < 0x80) return 1;
    if (lead < 0xc2 || lead > 0xf4) return 0;
    // These rule out overlong forms, surrogates and anything past U+10FFFF.
    if (text[1] < (lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80)) return 0;
    if (text[1] > (lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf)) return 0;
    int length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    for (int i = 2; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) return 0;
    }
    return length;
}

static void put_string(ArenaAnswer *answer, const char *prefix, const char *text) {
    put(answer, prefix);
    put(answer, "\"");
    while (*text) {
        unsigned char byte = (unsigned char)*text;
        int length = character_length((const unsigned char *)text);
        if (length == 0) {
            // The host cannot read an answer that is not UTF-8, so its actions would be lost too.
            put(answer, "\\ufffd");
            length = 1;
        } else if (byte < ' ') {
            char escape[8];
            snprintf(escape, sizeof escape, "\\u%04x", (unsigned)byte);
            put(answer, escape);
        } else {
            if (byte == '"' || byte == '\\') put(answer, "\\");
            put_bytes(answer, text, length);
        }
        text += length;
    }
    put(answer, "\"");
}

static void begin_shape(ArenaAnswer *answer, const char *shape, double x, double y) {
    if (answer->draw_length > 0) put(answer, ",");
    put_string(answer, "{\"shape\":", shape);
    put_number(answer, ",\"x\":", x);
    put_number(answer, ",\"y\":", y);
}

static void end_shape(ArenaAnswer *answer, const char *color) {
    if (color && *color) put_string(answer, ",\"color\":", color);
    put(answer, "}");
}

void arena_draw_line(ArenaAnswer *answer, double x, double y, double x2, double y2,
                     const char *color) {
    if (!isfinite(x) || !isfinite(y) || !isfinite(x2) || !isfinite(y2)) return;
    begin_shape(answer, "line", x, y);
    put_number(answer, ",\"x2\":", x2);
    put_number(answer, ",\"y2\":", y2);
    end_shape(answer, color);
}

void arena_draw_circle(ArenaAnswer *answer, double x, double y, double radius, const char *color) {
    if (!isfinite(x) || !isfinite(y) || !isfinite(radius)) return;
    begin_shape(answer, "circle", x, y);
    put_number(answer, ",\"radius\":", radius);
    end_shape(answer, color);
}

void arena_draw_text(ArenaAnswer *answer, double x, double y, const char *text, const char *color) {
    if (!isfinite(x) || !isfinite(y)) return;
    begin_shape(answer, "text", x, y);
    put_string(answer, ",\"text\":", text);
    end_shape(answer, color);
}
