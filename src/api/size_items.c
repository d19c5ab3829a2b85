#include "jobs/sizes/sizes.h"

#include "model/names.h"

_Static_assert((int)AOTKIT_SIZE_CONTENT == (int)SIZE_CONTENT, "the public kinds mirror the internal ones");

size_t aotkit_sizes_count(aotkit_sizes *sizes) {
    if (sizes->sizes.is_outline && !sizes_are_intact(sizes))
        return 0;
    sizes_read_names(sizes);
    return sizes->sizes.items.count;
}

// Ends one text, and returns where the next starts.
static size_t end_text(Buf *text) {
    buf_char(text, '\0');
    return text->size;
}

static void add_item_name(Buf *text, const Sizes *sizes, const SizeItem *item, Str owner) {
    if (!item->is_part && (item->kind == SIZE_RESOURCE || item->kind == SIZE_BLOB || item->kind == SIZE_FILE)) {
        buf_add_str(text, name_text(sizes->ids, item->subject));
    } else if (size_is_method(item)) {
        buf_add_str(text, owner);
        buf_char(text, '.');
        add_member_name(text, sizes->ids, item->subject, NAME_READABLE);
    } else if (item->kind == SIZE_TYPE) {
        buf_add_str(text, owner);
    } else {
        add_group_name(text, sizes, group_key(sizes, item, BY_METHOD), item);
    }
}

const char *aotkit_sizes_node(aotkit_sizes *opened, size_t index) {
    if (index >= aotkit_sizes_count(opened) || !sizes_are_intact(opened))
        return NULL;
    opened->node_text.size = 0;
    buf_add_str(&opened->node_text, size_node_name(&opened->sizes, &opened->sizes.items.items[index]));
    return buf_cstr(&opened->node_text);
}

bool aotkit_sizes_item(aotkit_sizes *opened, size_t index, aotkit_size_item *result) {
    if (index >= aotkit_sizes_count(opened))
        return false;
    const Sizes *sizes = &opened->sizes;
    const SizeItem *item = &sizes->items.items[index];
    bool is_named_by_node = item->kind == SIZE_STRING || (item->kind == SIZE_FROZEN_OBJECT && !item->owner);
    if (is_named_by_node && !sizes_are_intact(opened))
        return false;
    Buf *text = &opened->item_text;
    text->size = 0;
    Str type = owner_name(&opened->owner, opened->sizes.ids, item->owner, NAME_READABLE);
    add_item_name(text, sizes, item, type);
    size_t folded_into = end_text(text);
    if (item->kind == SIZE_FOLDED && item->related)
        add_method_name(text, sizes->ids, item->related, NAME_READABLE);
    end_text(text);
    bool is_method = item->kind == SIZE_METHOD || (item->kind == SIZE_PRECOMPILED && !item->is_part);
    *result = (aotkit_size_item){
        .kind = (aotkit_size_kind)item->kind,
        .never_ran = item->never_ran,
        .bytes = item->bytes,
        .code_bytes = is_method ? item->bytes - item->gc_bytes - item->eh_bytes : 0,
        .gc_bytes = is_method ? item->gc_bytes : 0,
        .eh_bytes = item->eh_bytes,
        .saved_bytes = item->kind == SIZE_FOLDED ? item->saved_bytes : 0,
        .name_size = folded_into - 1,
        .type_size = type.size,
        .name = text->data,
        .assembly = name_text(sizes->ids, size_assembly(sizes, item)).data,
        .name_space = name_text(sizes->ids, type_namespace(sizes->ids, item->owner)).data,
        .type = type.data,
        .folded_into = text->data + folded_into,
    };
    return true;
}
