// Tells how long each part of a start takes when it is barely traced. A light recording has only the compiles
// and the loads of modules, with no stacks or samples. Those are landmarks, which a full recording passes in the same
// order.
#pragma once

#include "analysis/starts/accounts.h"

// Times count from the launch.
typedef struct PacedRun {
    Map positions; // in `times`, from 1, by landmark
    VEC(int64_t) times;
    int64_t total_ns;
} PacedRun;

typedef VEC(PacedRun) Pace;

void pace_add(Pace *pace, const StartTimeline *light, Surroundings surroundings);
void pace_free(Pace *pace);

// A Section is a run of entries in a ledger, and the time that it usually took in the light recordings.
typedef struct Section {
    size_t first, end;
    int64_t ns;
} Section;

typedef VEC(Section) Sections;

// Cuts the whole ledger into sections. The pace must have a run.
Sections pace_sections(const Pace *pace, const Start *start);
