#include "analysis/compiles/compile_groups.h"

#include "base/buf.h"
#include "base/map.h"
#include "model/name_text.h"
#include "model/runtime_names.h"

typedef enum Verdict { UNTESTED, FAILS, PASSES } Verdict;

typedef struct Chooser {
    const Compiles *compiles;
    const Identities *ids;
    CompileChoice *choice;
    uint8_t *passes_filter, *ends_window; // Verdicts, by method
    Spellings spellings;
} Chooser;

// A Mono log's names have only Mono's spelling.
static size_t spelling_count(const Chooser *chooser) { return chooser->compiles->is_mono_log ? 1 : SPELLING_COUNT; }

static const Str *names_of(Chooser *chooser, const Compile *compile) {
    Str name = name_text(chooser->ids, compile_method(chooser->compiles, compile)->name);
    if (!chooser->compiles->is_mono_log)
        return spell_every_way(&chooser->spellings, STR(""), name, STR(""));
    chooser->spellings.names[0] = name;
    return chooser->spellings.names;
}

static bool find_window_end(Chooser *chooser, size_t first, size_t end, int64_t *until_ns) {
    const Compiles *compiles = chooser->compiles;
    for (size_t i = first; i < end; i++) {
        const Compile *compile = &compiles->list.items[i];
        if (compiles->has_landmark && compile->start_ns > compiles->landmark_ns)
            break;
        uint8_t *verdict = &chooser->ends_window[compile->method];
        if (*verdict == UNTESTED)
            *verdict =
                regex_matches_any(chooser->choice->until.method, names_of(chooser, compile), spelling_count(chooser))
                    ? PASSES
                    : FAILS;
        if (*verdict == PASSES) {
            *until_ns = compile->start_ns;
            return true;
        }
    }
    if (compiles->has_landmark)
        *until_ns = compiles->landmark_ns;
    return compiles->has_landmark;
}

static bool is_chosen(Chooser *chooser, const Compile *compile) {
    CompileChoice *choice = chooser->choice;
    if (choice->causes && !(choice->causes >> compile_cause(chooser->compiles, compile) & 1))
        return false;
    if (name_filter_is_empty(&choice->filter))
        return true;
    uint8_t *verdict = &chooser->passes_filter[compile->method];
    if (*verdict == UNTESTED)
        *verdict = name_filter_passes_spellings(&choice->filter, names_of(chooser, compile), spelling_count(chooser))
                       ? PASSES
                       : FAILS;
    return *verdict == PASSES;
}

bool choose_compiles(const Compiles *compiles, const Identities *ids, CompileChoice *choice, U32Vec *chosen) {
    Chooser chooser = {.compiles = compiles,
                       .ids = ids,
                       .choice = choice,
                       .passes_filter = NEW_ARRAY(uint8_t, compiles->methods.count),
                       .ends_window = NEW_ARRAY(uint8_t, compiles->methods.count)};
    bool window_ends = !choice->until.method;
    VEC_RESERVE(chosen, compiles->list.count);
    for (size_t launch = 0; launch < compiles->launch_ends.count; launch++) {
        if (choice->launch && choice->launch != launch + 1)
            continue;
        uint32_t first = launch ? compiles->launch_ends.items[launch - 1] : 0,
                 end = compiles->launch_ends.items[launch];
        int64_t until_ns = choice->until.has_time ? choice->until.ns : INT64_MAX;
        if (choice->until.method)
            window_ends |= find_window_end(&chooser, first, end, &until_ns);
        for (uint32_t i = first; i < end; i++)
            if (compiles->list.items[i].start_ns <= until_ns && is_chosen(&chooser, &compiles->list.items[i]))
                VEC_PUSH(chosen, i);
    }
    free(chooser.passes_filter);
    free(chooser.ends_window);
    spellings_free(&chooser.spellings);
    return window_ends;
}

// The launch of a compile, counted on from that of an earlier one.
static uint32_t launch_from(const Compiles *compiles, uint32_t launch, uint32_t index) {
    while (index >= compiles->launch_ends.items[launch])
        launch++;
    return launch;
}

// Compiles with one key belong to one group. Several keys may share a group's name.
static uint32_t key_of(const Compiles *compiles, const Compile *compile, Grouping by, uint32_t launch) {
    switch (by) {
    case BY_TIER: return compile->tier;
    case BY_THREAD: return compile->thread;
    case BY_CAUSE: return compile_cause(compiles, compile);
    case BY_LAUNCH: return launch;
    default: return compile->method;
    }
}

static NameId name_or(Identities *ids, Str name, Str otherwise) { return ids_name(ids, name.size ? name : otherwise); }

static NameId number_name(Identities *ids, uint64_t number) {
    Buf text = {0};
    buf_decimal(&text, (int64_t)number);
    NameId name = ids_name(ids, buf_str(&text));
    buf_free(&text);
    return name;
}

static NameId name_of_key(const Compiles *compiles, Identities *ids, Grouping by, uint32_t key) {
    const CompiledMethod *methods = compiles->methods.items;
    switch (by) {
    case BY_TYPE: return name_or(ids, compiled_type(ids, &methods[key]), STR("(unknown)"));
    case BY_NAMESPACE: return name_or(ids, namespace_in(compiled_type(ids, &methods[key])), STR("(global)"));
    case BY_ASSEMBLY: return name_or(ids, name_text(ids, methods[key].assembly), STR("(unknown)"));
    case BY_TIER: return ids_name(ids, str_from(tier_name(key)));
    case BY_THREAD: return number_name(ids, compiles->threads.items[key]);
    case BY_CAUSE: return ids_name(ids, str_from(cause_texts[key].key));
    case BY_LAUNCH: return number_name(ids, key + 1);
    default: return methods[key].name;
    }
}

NameId compile_group_name(const Compiles *compiles, Identities *ids, const Compile *compile, Grouping by) {
    return name_of_key(compiles, ids, by, key_of(compiles, compile, by, 0));
}

static uint32_t *slot_in(U32Vec *slots, uint32_t index) {
    if (UNLIKELY(index >= slots->count))
        VEC_EXTEND(slots, (size_t)index + 1);
    return &slots->items[index];
}

static bool is_inside_group(const Compiles *compiles, const uint32_t *group_of, uint32_t index) {
    for (uint32_t outer = compiles->list.items[index].parent; outer; outer = compiles->list.items[outer - 1].parent)
        if (group_of[outer - 1] == group_of[index])
            return true;
    return false;
}

void group_compiles(const Compiles *compiles, Identities *ids, const U32Vec *chosen, Grouping by,
                    CompileGroups *groups) {
    U32Vec group_by_key = {0}, group_by_name = {0}; // from 1
    Map group_by_cause = {0};
    uint32_t *group_of = NEW_ARRAY(uint32_t, compiles->list.count), launch = 0;
    for (size_t i = 0; i < chosen->count; i++) {
        uint32_t index = chosen->items[i];
        const Compile *compile = &compiles->list.items[index];
        launch = launch_from(compiles, launch, index);
        uint32_t key = key_of(compiles, compile, by, launch), *position = slot_in(&group_by_key, key);
        if (!*position || by == BY_COMPILE) {
            NameId name = name_of_key(compiles, ids, by, key);
            uint32_t *named = by == BY_METHOD_AND_CAUSE
                                  ? map_slot(&group_by_cause, key_pair(compile_method(compiles, compile)->cause, name))
                                  : slot_in(&group_by_name, name);
            if (!*named || by == BY_COMPILE) {
                VEC_PUSH(groups, (CompileGroup){.name = name, .first = index});
                *named = (uint32_t)groups->count;
            }
            *position = *named;
        }
        group_of[index] = *position;
        CompileGroup *group = &groups->items[*position - 1];
        group->count += 1 + compile->repeats;
        group->tiers |= 1u << compile->tier;
        group->self_ns += compile->self_ns;
        group->foreground_ns += compile_foreground_ns(compile);
        group->background_ns += compile_background_ns(compile);
        group->total_ns += is_inside_group(compiles, group_of, index) ? 0 : compile->total_ns;
        group->il_bytes += compile->il_bytes;
        group->native_bytes += compile->native_bytes;
    }
    free(group_of);
    VEC_FREE(&group_by_key);
    VEC_FREE(&group_by_name);
    map_free(&group_by_cause);
}

CompileTotals sum_compiles(const Compiles *compiles, const U32Vec *chosen) {
    CompileTotals totals = {0};
    for (uint32_t i = 0, launch = 0; i < chosen->count; i++) {
        const Compile *compile = &compiles->list.items[chosen->items[i]];
        uint32_t previous = launch;
        launch = launch_from(compiles, launch, chosen->items[i]);
        totals.launches += i == 0 || launch != previous;
        uint64_t count = 1 + (uint64_t)compile->repeats;
        totals.count += count;
        totals.foreground_count += compile_delays_app(compile) ? count : 0;
        totals.background_count += compile->flags & COMPILE_IS_BACKGROUND ? count : 0;
        totals.own_count += compile_is_apps_own(compile) ? count : 0;
        totals.failed += compile->flags & COMPILE_FAILED ? count : 0;
        totals.self_ns += compile->self_ns;
        totals.foreground_ns += compile_foreground_ns(compile);
        totals.background_ns += compile_background_ns(compile);
        totals.own_ns += compile_is_apps_own(compile) ? compile_foreground_ns(compile) : 0;
        totals.main_thread_ns += compile->flags & COMPILE_ON_MAIN_THREAD ? compile_foreground_ns(compile) : 0;
        totals.il_bytes += compile->il_bytes;
        totals.native_bytes += compile->native_bytes;
    }
    totals.tracing_count = totals.count - totals.foreground_count - totals.background_count;
    totals.tracing_ns = totals.self_ns - totals.foreground_ns - totals.background_ns;
    if (compiles->is_merged)
        totals.launches = compiles->launch_ends.count;
    return totals;
}
