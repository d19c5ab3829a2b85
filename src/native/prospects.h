// Tells the user, before the long compile, what stands in the way of a native program and how much the recordings saw.
#pragma once

#include "native/conversion.h"

// Fails for an app that no recording could make work, such as one that uses WPF.
bool check_app_kind(Conversion *conversion);
// Adds the obstacles that the app's code shows, and puts the worst first.
void survey_obstacles(Conversion *conversion);
// Fails, naming the cause and the method responsible, if an obstacle blocks the app. Otherwise it announces the others.
bool check_nothing_blocks(Conversion *conversion);

// Adds the coverage and the numbers of obstacles to a summary.
void summarize_prospects(Conversion *conversion, Report *report);
// Gives that summary, and a row for each obstacle.
Report *obstacles_report(Conversion *conversion);
// Has a row for each assembly, with the methods of it that the recordings ran.
Report *coverage_report(Conversion *conversion);
