// The diagnostics protocol: what a runtime sends, and the providers that a user asks it for.
#include "base/text.h"
#include "format/ipc/providers.h"
#include "support/harness.h"

static void read_messages(Span input) {
    IpcAdvertisement advertisement;
    if (input.size >= IPC_ADVERTISEMENT_SIZE)
        ipc_read_advertisement((Span){input.data, IPC_ADVERTISEMENT_SIZE}, &advertisement);
    IpcReply reply = ipc_read_reply(input);
    if (reply.outcome != IPC_ACCEPTED && reply.outcome != IPC_REFUSED)
        return;
    REQUIRE(reply.size <= input.size);
    IpcProcess process = ipc_read_process((Span){input.data, reply.size});
    Buf text = {0};
    buf_from_utf16(&text, process.command_line);
    buf_from_utf16(&text, process.entry_assembly);
    buf_from_utf16(&text, process.version);
    buf_free(&text);
}

static void ask_for_providers(const char *text) {
    ProviderList list = {0};
    Error error;
    Buf message = {0};
    bool parsed = providers_parse(&list, text, &error);
    if (providers_parse_runtime_events(&list, "Runtime", text, fuzz_choice(4) ? NULL : text, &error) || parsed) {
        IpcSession session = {list.providers.items, list.providers.count, 256, fuzz_choice(2), fuzz_choice(2)};
        REQUIRE(!ipc_collect(&message, &session) || message.size <= UINT16_MAX);
    }
    buf_free(&message);
    providers_free(&list);
}

void fuzz_one(aotkit_context *context, Span input) {
    (void)context;
    read_messages(input);
    Buf text = {0};
    buf_add_span(&text, input);
    ask_for_providers(buf_cstr(&text));
    buf_free(&text);
}
