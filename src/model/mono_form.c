#include "model/mono_form.h"

#include "model/rewrite.h"

// Mono too shares the code of all reference types, so any one of them will do.
static TypeId without_canon(void *context, TypeId type) {
    (void)context;
    return type == TYPE_ID_CANON ? TYPE_ID_OBJECT : type;
}

Profile profile_for_mono(Identities *ids, const Profile *profile) {
    Profile mono = {0};
    for (size_t i = 0; i < profile->config.count; i++)
        VEC_PUSH(&mono.config, profile->config.items[i]);
    if (mono.config.count)
        profile_set_config(&mono, ids, STR("Runtime"), STR("Mono"));
    for (size_t i = 0; i < profile->methods.count; i++)
        profile_add(&mono, rewrite_method(&(Rewriter){ids, without_canon, NULL}, profile->methods.items[i]));
    return mono;
}
