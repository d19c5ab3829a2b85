// Opens what a user ships, and lists the files in it. Archives, single-file apps and Android's assembly stores are
// opened in turn, so the list has the files that they hold, and one more piece for the bytes of each container itself.
#pragma once

#include "base/warnings.h"
#include "import/metadata/assemblies.h"
#include "model/runtime_config.h"
#include "model/sizes.h"

// The pieces' sizes on disk add up to the size of the deployment.
typedef struct Piece {
    SizeFile file;
    Span content;         // unpacked; empty for a container, and for a file that could not be unpacked
    uint64_t size;        // unpacked
    const char *part;     // for a piece that is not opened: what its bytes are
    const char *location; // its path, if it is a file of its own on disk
    Assembly *assembly;   // for an assembly or a satellite
    BundledFile in_set;
} Piece;

typedef struct Problems {
    uint64_t count;
    Error first; // It names its file.
} Problems;

// A zeroed Deployment may be closed.
typedef struct Deployment {
    Identities *ids;
    VEC(Piece) pieces;
    AssemblySet *assemblies;
    bool is_packed;
    RuntimeConfig runtime_config;
    Problems unreadable; // files whose content could not be explained
    Problems host_files; // .deps.json and .runtimeconfig.json files that could not be read

    VEC(Input *) inputs;
    VEC(Buf) expansions;
    uint64_t expansion_left;
    Arena text;
} Deployment;

// `input` is the open file at `path`, which the deployment takes over, or is zeroed if `path` is a folder. `references`
// are as for assemblies_add_references. Errors name the file.
bool deployment_open(Deployment *deployment, Identities *ids, const char *path, Input *input,
                     const char *const *references, Error *error);
void deployment_close(Deployment *deployment);
// Tells whether it holds any assembly or native program.
bool deployment_has_code(const Deployment *deployment);
// Fails if one of its files has been rewritten since it was opened.
bool deployment_is_intact(const Deployment *deployment, Error *error);

static inline Str piece_path(const Deployment *deployment, const Piece *piece) {
    return name_text(deployment->ids, piece->file.path);
}
