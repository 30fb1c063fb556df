/* An object, with what it takes from its template and its tile. */
#include "read/tiled/project.h"

typedef struct {
    const element *object;
    tiled_tilesets tilesets;
    tiled_properties properties;
    size_t size; /* of its file, which bounds the work of looking in it */
} object_template;

static const object_template *load_template(loader *load, const element *object) {
    static const object_template NONE = {0};
    tiled_file *file = element_attribute(object, "template") ? loader_open(load, object, "template", "template") : NULL;
    if (!file) return &NONE;
    if (file->loaded) return file->loaded;
    const element *model = element_child(file->root, "object");
    if (!model) REFUSE(load, file->root, "the template has no object; save it again from Tiled");
    else if (element_attribute(model, "template"))
        REFUSE(load, model, "the template names a template, '%.200s', but templates do not nest; remove that",
               text_of(model, "template"));
    object_template *made = loader_take(load, 1, sizeof *made);
    if (!made) return &NONE;
    *made = (object_template){model, load_tilesets(load, file->root), properties_of(load, model), file->size};
    return file->loaded = made;
}

/* The one of the two that gives an attribute. */
static const element *giver(const element *object, const object_template *base, const char *name) {
    return element_attribute(object, name) ? object : base->object;
}

static double inherited(loader *load, const element *object, const object_template *base, const char *name) {
    return number_of(load, giver(object, base, name), name, 0);
}

/* The child that says what an object is, if it is no rectangle. */
static const element *find_outline(const element *object, shape_kind *kind) {
    static const struct {
        const char *tag;
        shape_kind kind;
    } OUTLINES[] = {{"ellipse", SHAPE_ELLIPSE}, {"capsule", SHAPE_CAPSULE}, {"polygon", SHAPE_POLYGON},
                    {"polyline", SHAPE_LINE},   {"point", SHAPE_BOX},       {"text", SHAPE_BOX}};
    FOR_EACH_CHILD (child, object)
        for (int i = 0; i < COUNT_OF(OUTLINES); i++)
            if (element_is(child, OUTLINES[i].tag)) return *kind = OUTLINES[i].kind, child;
    return NULL;
}

static void load_corners(loader *load, const element *outline, shape *form) {
    const char *points = element_attribute(outline, "points");
    slice rest = slice_of(points ? points : outline->text);
    for (slice words = rest; take_word(&words).length;) form->corner_count++;
    if (!form->corner_count) REFUSE(load, outline, "the %s has no points; remove it", outline->tag);
    sortie_position *corners = loader_take(load, form->corner_count, sizeof *corners);
    form->corners = corners;
    form->box = NO_BOUNDS;
    for (int i = 0; corners && i < form->corner_count; i++) {
        slice word = take_word(&rest), pair = word;
        sortie_position *at = &corners[i];
        if (!take_number(&pair, &at->x) || !pair.length || pair.at[0] != ',' ||
            !parse_number(slice_after(pair, 1), &at->y) || fmax(fabs(at->x), fabs(at->y)) > SORTIE_MAX_NUMBER)
            REFUSE(load, outline, "a point of the %s is '%.*s'; it must be x,y", outline->tag, QUOTED(word));
        bounds_add(&form->box, *at);
    }
}

/* A tile's image is as large as the object says, or else as the tile, and hangs from its tileset's anchor. */
static bounds image_box(tiled_tileset set, const tiled_tile *tile, sortie_position size) {
    sortie_position own = tile ? tile->size : set.tile_size;
    size = (sortie_position){size.x != 0 ? size.x : own.x, size.y != 0 ? size.y : own.y};
    sortie_position corner = {size.x * (set.offset.x / fmax(own.x, 1) - set.anchor.x),
                              size.y * (set.offset.y / fmax(own.y, 1) - set.anchor.y)};
    bounds box = {corner, corner};
    bounds_add(&box, position_sum(corner, size));
    return box;
}

/* An object turns clockwise about its position, on the screen. An image or a text is upright there, while any other
 * shape lies along the map's own axes. */
static basis axes_of(const loader *load, double degrees, bool is_upright) {
    double angle = fmod(degrees, 360) * M_PI / 180;
    basis turned = basis_after(load->screen_to_cells, (basis){{cos(angle), sin(angle)}, {-sin(angle), cos(angle)}});
    return is_upright ? turned
                      : basis_after(turned, basis_after(basis_inverse(load->screen_to_cells), load->object_to_cells));
}

static void load_shape(loader *load, const element *object, const object_template *base, tiled_object *made) {
    shape *form = &made->form;
    const element *outline = find_outline(object, &form->kind), *pictured = giver(object, base, "gid");
    if (!outline) outline = find_outline(base->object, &form->kind);
    sortie_position size = {inherited(load, object, base, "width"), inherited(load, object, base, "height")};
    uint32_t gid = element_attribute(pictured, "gid") ? whole_of(load, pictured, "gid", 0, UINT32_MAX) : 0;
    if (gid) {
        tiled_tilesets tilesets = pictured == object ? load->level->tilesets : base->tilesets;
        const tiled_tileset *set = tileset_of(tilesets, gid);
        made->is_tile = true;
        made->tile = tile_of(tilesets, gid);
        *form = (shape){SHAPE_BOX, image_box(set ? *set : load_tileset(load, NULL), made->tile, size)};
    } else if (form->kind == SHAPE_POLYGON || form->kind == SHAPE_LINE) {
        load_corners(load, outline, form);
    } else if (!outline || !element_is(outline, "point")) {
        bounds_add(&form->box, size);
    }
    bool is_upright = gid || (outline && element_is(outline, "text"));
    form->axes = axes_of(load, inherited(load, object, base, "rotation"), is_upright);
}

tiled_object load_object(loader *load, const element *object, sortie_position offset) {
    const object_template *base = load_template(load, object);
    tiled_object made = {text_of(object, "id"),
                         text_of(giver(object, base, "name"), "name"),
                         class_of(class_of(object)[0] ? object : base->object),
                         properties_of(load, object),
                         base->properties,
                         .where = object->where};
    if (loader_spend(load, (double)base->size)) load_shape(load, object, base, &made);
    made.defaults = made.class[0] || !made.tile ? defaults_of(load, made.class, FOR_OBJECT)
                                                : defaults_of(load, made.tile->class, FOR_OBJECT | FOR_TILE);
    sortie_position at = {number_of(load, object, "x", 0), number_of(load, object, "y", 0)};
    made.form.origin = position_sum(offset, basis_apply(load->object_to_cells, at));
    return made;
}
