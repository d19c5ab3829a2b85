#include "export/jittrace.h"

#include "base/sort.h"
#include "model/names.h"
#include "model/qualified_names.h"

// Moves `field` to the end of `out`.
static void move_field(Buf *out, Buf *field, char separator) {
    for (size_t i = 0; i < field->size; i++) {
        if (field->data[i] == '\\' || field->data[i] == separator)
            buf_text(out, field->data[i] == '\\' ? "\\\\" : "\\s");
        else
            buf_char(out, field->data[i]);
    }
    field->size = 0;
}

// display~owner~parameters~arity[:argument...]~name
static bool add_line(Buf *line, const Identities *ids, MethodId method) {
    Method parts = method_get(ids, method);
    TypeList arguments = list_get(ids, parts.arguments);
    Buf field = {0}, argument = {0};
    add_method_name(&field, ids, method, NAME_DOTNET_PGO);
    move_field(line, &field, '~');
    buf_char(line, '~');
    bool is_named = add_qualified_name(&field, ids, parts.owner);
    move_field(line, &field, '~');
    buf_printf(line, "~%u~%u", list_get(ids, signature_get(ids, parts.signature).parameters).count, arguments.count);
    for (uint32_t i = 0; i < arguments.count; i++) {
        is_named &= add_qualified_name(&argument, ids, arguments.items[i]);
        buf_char(&field, ':');
        move_field(&field, &argument, ':');
    }
    move_field(line, &field, '~');
    buf_char(line, '~');
    buf_add_str(&field, name_text(ids, parts.name));
    move_field(line, &field, '~');
    // The format has no escape for a line break, and the rest of the name would be read as another method.
    is_named &= !memchr(line->data, '\n', line->size) && !memchr(line->data, '\r', line->size);
    buf_char(line, '\n');
    buf_free(&field);
    buf_free(&argument);
    return is_named;
}

static int line_order(const void *lines, uint32_t a, uint32_t b) {
    return str_compare(interner_get(lines, a), interner_get(lines, b));
}

static int no_order(const void *lines, uint32_t a, uint32_t b) {
    (void)lines;
    return COMPARE(a, b);
}

size_t jittrace_export(Buf *out, const Identities *ids, const Profile *profile, const int64_t *first_use_ns,
                       JitTraceStyle style) {
    Interner lines = {0};
    Buf line = {0};
    size_t unnamed = 0;
    for (size_t i = 0; i < profile->methods.count; i++) {
        line.size = 0;
        if (style.shows_times)
            buf_printf(&line, "%.4f-", (double)first_use_ns[i] / 1e6);
        if (add_line(&line, ids, profile->methods.items[i]))
            interner_add(&lines, buf_str(&line));
        else
            unnamed++;
    }
    uint32_t *order = sorted_indexes(interner_limit(&lines), style.sorted ? line_order : no_order, &lines);
    for (size_t i = 0; i < interner_limit(&lines); i++)
        buf_add_str(out, interner_get(&lines, order[i]));
    free(order);
    buf_free(&line);
    interner_free(&lines);
    return unnamed;
}
