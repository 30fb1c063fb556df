/* Doors, and what pairs them with their keys. */
#include "draw/scene.h"

#include <math.h>
#include <strings.h>

static const uint32_t KEY_COLOURS[] = {0xe69f00, 0x56b4e9, 0xcc79a7, 0x8fd1a8, 0xc9b27c, 0xb5a3e0};

/* A key that is called by a colour has it. */
static const struct {
    const char *name;
    uint32_t colour;
} NAMED_COLOURS[] = {{"red", 0xf2766b},    {"green", 0x6cc58b},  {"blue", 0x56b4e9},
                     {"yellow", 0xf0e442}, {"gold", 0xe6b422},   {"silver", 0xc3c7cd},
                     {"orange", 0xe69f00}, {"purple", 0xb5a3e0}, {"pink", 0xf4a6cd}};

uint32_t key_colour(const crew *team, const door_key *key) {
    for (int i = 0; i < COUNT_OF(NAMED_COLOURS); i++)
        if (strcasecmp(key->name, NAMED_COLOURS[i].name) == 0) return NAMED_COLOURS[i].colour;
    return KEY_COLOURS[(key - team->keys.at) % COUNT_OF(KEY_COLOURS)];
}

/* It grows sideways to hold its text. */
static void draw_plate(cairo_t *cr, const char *text, uint32_t colour, sortie_position at, double half) {
    set_font(cr, 1.45 * half, true);
    double width = fmax(2.1 * half, text_width(cr, text) + 0.5 * half);
    cairo_rectangle(cr, at.x - width / 2, at.y - half, width, 2 * half);
    fill_and_edge(cr, colour, INK, fmin(1.2, half / 6));
    draw_text(cr, at.x, at.y - 0.05 * half, CENTRE, INK, text);
}

void draw_key_tag(cairo_t *cr, const char *tag, uint32_t colour, sortie_position at, double radius) {
    draw_plate(cr, tag, colour, (sortie_position){at.x + 1.1 * radius, at.y - 1.1 * radius}, 0.6 * radius);
}

void draw_lock(cairo_t *cr, sortie_door door, const char *tag, uint32_t colour, sortie_position at, double radius) {
    char text[32];
    format_text(text, sizeof text, "%s%.0d%s", door.spends ? "−" : "", door.count > 1 ? door.count : 0, tag);
    for (int is_casing = 1; is_casing >= 0; is_casing--) {
        cairo_arc(cr, at.x, at.y - 0.5 * radius, 0.5 * radius, M_PI, 2 * M_PI);
        set_colour(cr, is_casing ? PAPER : INK);
        cairo_set_line_width(cr, radius / 5 + 1.5 * is_casing);
        cairo_stroke(cr);
    }
    draw_plate(cr, text, colour, (sortie_position){at.x, at.y + 0.25 * radius}, 0.75 * radius);
}

void doors_draw(const scene *view) {
    FOR_EACH_POINT (point, view->team) {
        if (point->kind != SORTIE_DOOR) continue;
        sortie_door door = sortie_mission_door(view->mission, point->index);
        uint32_t colour = blend(key_colour(view->team, key_of(view->team, point)), PAPER, 0.3);
        for (int i = 0; i < door.cell_count; i++) {
            sortie_position at = on_page(view, door.cells[i]);
            double size = fmax(panel_at(view, door.cells[i])->cell_size, 2);
            fill_box(view->cr, (box){at.x - size / 2, at.y - size / 2, size, size}, colour);
        }
    }
}
