// Copies of a method differ in each instruction that holds a distance, so distances are replaced by what they lead to.
// Methods that call identical methods are identical in turn, so the sets are merged until they no longer change.
#include "format/native/identical_code.h"

#include "base/buf.h"
#include "base/cursor.h"
#include "base/interner.h"
#include "base/map.h"

enum { MOST_PASSES = 8 };

typedef struct Finder {
    const NativeProgram *program;
    const NativeSection *section;
    Map numbers;    // from an address to its body, counted from 1
    U32Vec callees; // the bodies that each body refers to, one body after another
    Buf code;       // of the latest body, as it would be at any address
} Finder;

// Returns what stands for the target in the code.
static uint32_t refer_to(Finder *finder, uint32_t target) {
    uint32_t number = map_get(&finder->numbers, target);
    if (number)
        VEC_PUSH(&finder->callees, number - 1);
    return number ? 0 : target;
}

// Instructions are not decoded, so four bytes count as a distance if they follow a fitting byte and lead somewhere
// likely.
static bool is_x86_distance(const Finder *finder, const uint8_t *at, uint32_t target, bool may_be_conditional) {
    enum { CALL = 0xE8, JUMP = 0xE9, ESCAPE = 0x0F, CONDITIONAL = 0x80, MODE_MASK = 0xC7, FROM_HERE = 5, NEAR = 4096 };
    bool is_branch =
        at[-1] == CALL || at[-1] == JUMP || (may_be_conditional && at[-2] == ESCAPE && (at[-1] & 0xF0) == CONDITIONAL);
    if (!is_branch && ((at[-1] & MODE_MASK) != FROM_HERE || finder->program->processor != PROCESSOR_X64))
        return false;
    uint64_t distance = (uint64_t)llabs((int32_t)load_u32(at));
    bool leaves_section = target - finder->section->address >= finder->section->data.size;
    return distance <= 2 * (uint64_t)finder->program->file.size &&
           (leaves_section || (is_branch && distance > NEAR) || map_get(&finder->numbers, target));
}

static void settle_x86(Finder *finder, uint32_t address) {
    enum { NO_OPERATION = 0x90, BREAK = 0xCC };
    Buf *code = &finder->code;
    const uint8_t *bytes = finder->section->data.data + (address - finder->section->address);
    while (code->size && (bytes[code->size - 1] == NO_OPERATION || bytes[code->size - 1] == BREAK))
        code->size--;
    for (uint32_t at = 1; at + 4 <= code->size; at++) {
        uint32_t target = address + at + 4 + load_u32(bytes + at);
        if (target - address >= code->size && is_x86_distance(finder, bytes + at, target, at > 1)) {
            buf_patch_u32(code, at, refer_to(finder, target));
            at += 4;
        }
    }
}

static uint32_t sign_extended(uint32_t value, unsigned bits) { return (value ^ 1u << (bits - 1)) - (1u << (bits - 1)); }

static void settle_arm64(Finder *finder, uint32_t address) {
    enum { BRANCH_MASK = 0x7C000000, BRANCH = 0x14000000, BRANCH_BITS = 26, PAGE_BITS = 12 };
    const uint32_t page_mask = 0x9F000000, page_of = 0x90000000;
    Buf *code = &finder->code;
    while (code->size >= 4 && !load_u32(code->data + code->size - 4))
        code->size -= 4;
    for (uint32_t at = 0, size = (uint32_t)code->size; at + 4 <= size; at += 4) {
        uint32_t word = load_u32(code->data + at), here = address + at;
        uint32_t target = here + 4 * sign_extended(word & ((1u << BRANCH_BITS) - 1), BRANCH_BITS);
        if ((word & BRANCH_MASK) == BRANCH && target - address >= size) {
            buf_patch_u32(code, at, word >> BRANCH_BITS);
            buf_u32(code, refer_to(finder, target));
        } else if ((word & page_mask) == page_of) {
            buf_patch_u32(code, at, word & (page_mask | 0x1F));
            buf_u32(code, (here >> PAGE_BITS) + sign_extended((word >> 3 & 0x1FFFFC) | (word >> 29 & 3), 21));
        }
    }
}

// Sets each body's `firsts` to the first body that has its code and whose callees are in the same sets.
static IdenticalCode merge(const Finder *finder, const CodeBody *bodies, size_t count, const uint64_t *hashes,
                           const size_t *callee_ends, uint32_t *firsts) {
    IdenticalCode found = {0};
    Map sets = {0};
    map_reserve(&sets, count);
    uint32_t *next = NEW_ARRAY(uint32_t, count);
    for (size_t i = 0, callee = 0; i < count; i++) {
        uint64_t hash = hashes[i];
        for (; callee < callee_ends[i]; callee++)
            hash = hash_u64(hash + firsts[finder->callees.items[callee]]);
        uint32_t *first = map_slot(&sets, hash);
        found.methods += *first != 0;
        found.bytes += *first ? bodies[i].size : 0;
        *first = *first ? *first : (uint32_t)i + 1;
        next[i] = *first - 1;
    }
    memcpy(firsts, next, count * sizeof *next);
    free(next);
    map_free(&sets);
    return found;
}

IdenticalCode find_identical_code(const NativeProgram *program, const NativeSection *section, const CodeBody *bodies,
                                  size_t count) {
    if (program->processor == PROCESSOR_OTHER)
        return (IdenticalCode){0};
    Finder finder = {.program = program, .section = section};
    uint64_t *hashes = NEW_ARRAY(uint64_t, count);
    size_t *callee_ends = NEW_ARRAY(size_t, count);
    uint32_t *firsts = NEW_ARRAY(uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        map_put(&finder.numbers, bodies[i].address, (firsts[i] = i) + 1);
    for (size_t i = 0; i < count; i++) {
        finder.code.size = 0;
        buf_add_span(&finder.code, span_slice(section->data, bodies[i].address - section->address, bodies[i].size));
        if (finder.code.size)
            (program->processor == PROCESSOR_ARM64 ? settle_arm64 : settle_x86)(&finder, bodies[i].address);
        hashes[i] = hash_bytes(buf_str(&finder.code).data, finder.code.size);
        callee_ends[i] = finder.callees.count;
    }
    IdenticalCode found = {0};
    for (uint64_t pass = 0, before = UINT64_MAX; pass < MOST_PASSES && found.methods != before; pass++) {
        before = found.methods;
        found = merge(&finder, bodies, count, hashes, callee_ends, firsts);
    }
    free(firsts);
    free(callee_ends);
    free(hashes);
    map_free(&finder.numbers);
    VEC_FREE(&finder.callees);
    buf_free(&finder.code);
    return found;
}
