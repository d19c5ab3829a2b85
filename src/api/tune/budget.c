// Smaller builds from one profile: its methods are ranked by the JIT time that they save for each native byte.
#include "api/tune/tuning.h"

#include "base/sort.h"
#include "import/r2r_image.h"

enum {
    MOST_FITTINGS = 6,
    // What an image spends on a method beside its code: unwind and GC data, fixups and its entry point.
    METHOD_OVERHEAD_BYTES = 60,
};

typedef struct Ranked {
    MethodId method;
    uint32_t bytes, jit_ns;
} Ranked;

typedef struct Ranking {
    VEC(Ranked) methods;
    uint32_t *order;
    uint64_t bytes;
} Ranking;

static bool add_image(Tuning *tuning, const Candidate *whole, AssemblySet *assemblies, const char *file, Map *bytes) {
    Error *error = &tuning->context->error;
    PrecompiledImage image = {0};
    bool read =
        precompiled_open(&image, tuning->context->ids, assemblies, tuning_path(tuning, whole->folder, file), error) &&
        precompiled_read_methods(&image, NULL, error);
    for (size_t i = 0; i < image.methods.count; i++)
        *map_slot(bytes, image.methods.items[i].method) += image.methods.items[i].native_bytes + METHOD_OVERHEAD_BYTES;
    precompiled_close(&image);
    return read;
}

static int by_worth(const void *context, uint32_t first, uint32_t second) {
    const Ranked *a = (const Ranked *)context + first, *b = (const Ranked *)context + second;
    return COMPARE((uint64_t)b->jit_ns * a->bytes, (uint64_t)a->jit_ns * b->bytes);
}

static bool rank(Tuning *tuning, const Candidate *whole, Ranking *ranking) {
    AssemblySet *assemblies = assemblies_new(tuning->context->ids);
    Words references = {0};
    VEC_PUSH(&references, whole->folder);
    for (size_t i = 0; i < tuning->app.frameworks.paths.count; i++)
        VEC_PUSH(&references, tuning->app.frameworks.paths.items[i]);
    VEC_PUSH(&references, NULL);
    Map bytes = {0};
    bool read = assemblies_add_references(assemblies, references.items, &tuning->context->error);
    for (size_t i = 0; read && i < tuning->app.assemblies.count; i++)
        read = !whole->is_compiled[i] ||
               add_image(tuning, whole, assemblies, tuning->app.assemblies.items[i].file, &bytes);
    const Profile *profile = &whole->profile->model;
    for (size_t i = 0; i < profile->methods.count; i++) {
        MethodId method = profile->methods.items[i];
        Ranked ranked = {method, map_get(&bytes, method), map_get(&tuning->jit_ns, method)};
        // Code that the runtime would not use saves nothing.
        if (ranked.bytes && profile_find(&whole->jitted, method) < 0) {
            VEC_PUSH(&ranking->methods, ranked);
            ranking->bytes += ranked.bytes;
        }
    }
    ranking->order = sorted_indexes(ranking->methods.count, by_worth, ranking->methods.items);
    map_free(&bytes);
    VEC_FREE(&references);
    assemblies_free(assemblies);
    return read;
}

// The best methods that make up this share of the native bytes.
static Candidate *compile_share(Tuning *tuning, const Candidate *whole, const Ranking *ranking, double share) {
    aotkit_profile *profile = tuning_profile_new(tuning);
    double left = share * (double)ranking->bytes;
    for (size_t i = 0; i < ranking->methods.count; i++) {
        const Ranked *ranked = &ranking->methods.items[ranking->order[i]];
        if (ranked->bytes <= left) {
            profile_add(&profile->model, ranked->method);
            left -= ranked->bytes;
        }
    }
    const char *name = arena_printf(&tuning->arena, "%s, best %.0f%%", whole->name, 100 * share).data;
    Candidate *candidate = candidate_new(tuning, name, whole->recipe, profile);
    return candidate && candidate_compile(tuning, candidate) ? candidate : NULL;
}

// Size is close to linear in the share, so each try lies on the line between a build that fits and one that does not.
static bool fit_budget(Tuning *tuning, const Candidate *whole, const Ranking *ranking, double *fitted_share) {
    double low = 0, low_bytes = (double)original_of(tuning)->bytes, high = 1,
           high_bytes = (double)whole->budgeted_bytes;
    double room = (double)tuning->most_bytes - low_bytes, aim = (double)tuning->most_bytes - room / 50;
    Candidate *fitting = NULL;
    for (int attempt = 0; attempt < MOST_FITTINGS && room > 0 && !(fitting && low_bytes >= aim - room / 20);
         attempt++) {
        double share = low + (high - low) * (aim - low_bytes) / (high_bytes - low_bytes);
        Candidate *tried = compile_share(tuning, whole, ranking, share);
        if (!tried)
            return false;
        bool fits = !tried->rejection && tried->budgeted_bytes <= tuning->most_bytes;
        *(fits ? &low : &high) = share;
        *(fits ? &low_bytes : &high_bytes) =
            (double)(fits ? tried->budgeted_bytes : MAX_OF(tried->budgeted_bytes, tuning->most_bytes + 1));
        if (!fits || fitting)
            candidate_drop(tuning, fits ? fitting : tried);
        fitting = fits ? tried : fitting;
    }
    *fitted_share = low;
    return !fitting || candidate_record(tuning, fitting);
}

bool add_ranked_candidates(Tuning *tuning, const Candidate *whole) {
    static const double curve[] = {0.25, 0.5, 0.75};
    Ranking ranking = {0};
    double fitted = 1;
    bool has_budget = tuning->most_bytes != UINT64_MAX;
    bool done = rank(tuning, whole, &ranking) &&
                (whole->budgeted_bytes <= tuning->most_bytes || fit_budget(tuning, whole, &ranking, &fitted));
    // Without a budget only the last point is tried: it may be as fast as the whole.
    for (size_t i = has_budget ? 0 : COUNT_OF(curve) - 1; done && ranking.bytes && i < COUNT_OF(curve); i++) {
        if (curve[i] > fitted - 0.1 && curve[i] < fitted + 0.1)
            continue;
        Candidate *point = compile_share(tuning, whole, &ranking, curve[i]);
        done = point && candidate_record(tuning, point);
    }
    VEC_FREE(&ranking.methods);
    free(ranking.order);
    return done;
}
