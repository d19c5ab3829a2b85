#include "format/trace/clr_events.h"

static ClrMethodNames read_names(Cursor *in) {
    ClrMethodNames names;
    names.type = cursor_utf16z(in);
    names.method = cursor_utf16z(in);
    names.signature = cursor_utf16z(in);
    return names;
}

#define IS_NAMED(span, text) ((span).size == sizeof(text) - 2 && memcmp((span).data, text, (span).size) == 0)

bool clr_names_are_dynamic(const ClrMethodNames *names) { return IS_NAMED(names->type, u"dynamicClass"); }

bool clr_names_add_exit_handler(const ClrMethodNames *names) {
    return IS_NAMED(names->method, u"add_ProcessExit") && IS_NAMED(names->type, u"System.AppDomain");
}

static ClrIdList read_ids(Cursor *in, uint32_t count) {
    Span bytes = cursor_bytes(in, 8 * (uint64_t)count);
    return (ClrIdList){bytes.data, (uint32_t)(bytes.size / 8)};
}

ClrBulkType clr_bulk_type(Span payload) {
    ClrBulkType bulk = {cursor_over(payload), 0};
    bulk.left = cursor_u32(&bulk.rest);
    cursor_u16(&bulk.rest);
    return bulk;
}

bool clr_next_type(ClrBulkType *bulk, ClrType *type) {
    if (!bulk->left)
        return false;
    bulk->left--;
    Cursor *in = &bulk->rest;
    type->type = cursor_u64(in);
    type->module = cursor_u64(in);
    type->token = cursor_u32(in);
    type->flags = cursor_u32(in);
    type->element = cursor_u8(in);
    type->name = cursor_utf16z(in);
    type->arguments = read_ids(in, cursor_u32(in));
    return !in->failed;
}

bool clr_method_details(Span payload, ClrMethodDetails *details) {
    Cursor in = cursor_over(payload);
    details->method = cursor_u64(&in);
    details->type = cursor_u64(&in);
    details->token = cursor_u32(&in);
    uint32_t count = cursor_u32(&in);
    cursor_u64(&in); // the loader module, which need not define the method
    details->arguments = read_ids(&in, count);
    return !in.failed;
}

bool clr_jit_started(Span payload, ClrJitStarted *started) {
    Cursor in = cursor_over(payload);
    started->method = cursor_u64(&in);
    started->module = cursor_u64(&in);
    started->token = cursor_u32(&in);
    started->il_size = cursor_u32(&in);
    started->names = read_names(&in);
    return !in.failed;
}

bool clr_method_load(Span payload, bool with_names, ClrMethodLoad *load) {
    Cursor in = cursor_over(payload);
    load->method = cursor_u64(&in);
    load->module = cursor_u64(&in);
    load->address = cursor_u64(&in);
    load->size = cursor_u32(&in);
    load->token = cursor_u32(&in);
    load->flags = cursor_u32(&in);
    load->names = with_names ? read_names(&in) : (ClrMethodNames){0};
    return !in.failed;
}

bool clr_entry_point(Span payload, ClrEntryPoint *entry) {
    Cursor in = cursor_over(payload);
    entry->method = cursor_u64(&in);
    entry->names = read_names(&in);
    entry->address = cursor_u64(&in);
    return !in.failed;
}

bool clr_module(Span payload, ClrModule *module) {
    Cursor in = cursor_over(payload);
    *module = (ClrModule){0};
    module->module = cursor_u64(&in);
    module->assembly = cursor_u64(&in);
    module->flags = cursor_u32(&in);
    cursor_u32(&in);
    module->path = cursor_utf16z(&in);
    cursor_utf16z(&in);
    bool whole = !in.failed;
    cursor_u16(&in);
    Span guid = cursor_bytes(&in, sizeof module->pdb_guid);
    memcpy(module->pdb_guid, guid.data, guid.size);
    return whole;
}

bool clr_assembly(Span payload, uint32_t version, ClrAssembly *assembly) {
    Cursor in = cursor_over(payload);
    assembly->assembly = cursor_u64(&in);
    cursor_skip(&in, version ? 16 : 8); // the domain, and from version 1 the binding
    assembly->flags = cursor_u32(&in);
    assembly->full_name = cursor_utf16z(&in);
    return !in.failed;
}

bool clr_runtime(Span payload, ClrRuntime *runtime) {
    Cursor in = cursor_over(payload);
    cursor_u16(&in);
    runtime->sku = cursor_u16(&in);
    cursor_skip(&in, 8); // the library's version
    for (size_t i = 0; i < COUNT_OF(runtime->version); i++)
        runtime->version[i] = cursor_u16(&in);
    cursor_skip(&in, 5); // start-up flags and mode
    runtime->command_line = cursor_utf16z(&in);
    cursor_skip(&in, 16);
    runtime->library_path = cursor_utf16z(&in);
    return !in.failed;
}

bool clr_process(Span payload, ClrProcess *process) {
    Cursor in = cursor_over(payload);
    process->command_line = cursor_utf16z(&in);
    bool whole = !in.failed;
    process->os = cursor_utf16z(&in);
    process->architecture = cursor_utf16z(&in);
    return whole;
}

static bool is_runtime_event(const Event *event, uint32_t id) {
    return event->type->id == id && str_equal(event->type->provider, STR(CLR_RUNTIME_PROVIDER));
}

bool clr_type_loaded(const Event *event, Span *name) {
    enum { TYPE_LOAD_STOP = 74 };
    if (!is_runtime_event(event, TYPE_LOAD_STOP))
        return false;
    Cursor in = cursor_over(event->payload);
    cursor_skip(&in, 16); // the load's id, the runtime's, the level of loading and the type's id
    *name = cursor_utf16z(&in);
    return !in.failed;
}

bool clr_exception(const Event *event, ClrException *exception) {
    enum { EXCEPTION_THROWN = 80 };
    if (!is_runtime_event(event, EXCEPTION_THROWN))
        return false;
    Cursor in = cursor_over(event->payload);
    exception->type = cursor_utf16z(&in);
    exception->message = cursor_utf16z(&in);
    return !in.failed;
}
