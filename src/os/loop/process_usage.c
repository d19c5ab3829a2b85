#include "os/loop/loop_internal.h"

#if defined(_WIN32)
#include <psapi.h>

static int64_t nanoseconds(FILETIME time) {
    return 100 * (int64_t)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime);
}

ProcessUsage process_usage(const Process *process) {
    PROCESS_MEMORY_COUNTERS counters;
    FILETIME started, ended, in_kernel, in_app;
    if (!process->running || !K32GetProcessMemoryInfo(process->handle, &counters, sizeof counters) ||
        !GetProcessTimes(process->handle, &started, &ended, &in_kernel, &in_app))
        return (ProcessUsage){0};
    return (ProcessUsage){counters.PeakWorkingSetSize, nanoseconds(in_kernel) + nanoseconds(in_app)};
}
#elif defined(__APPLE__)
#include <libproc.h>
#include <mach/mach_time.h>

ProcessUsage process_usage(const Process *process) {
    struct proc_taskinfo task;
    mach_timebase_info_data_t tick;
    if (proc_pidinfo((int)process->id, PROC_PIDTASKINFO, 0, &task, sizeof task) <= 0 || mach_timebase_info(&tick))
        return (ProcessUsage){0};
    return (ProcessUsage){task.pti_resident_size,
                          (int64_t)((task.pti_total_user + task.pti_total_system) * tick.numer / tick.denom)};
}
#else
#include <stdio.h>
#include <time.h>

static uint64_t peak_memory(const Process *process) {
    char text[4096];
    snprintf(text, sizeof text, "/proc/%u/status", process->id);
    FILE *file = fopen(text, "re");
    if (!file)
        return 0;
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    const char *peak = strstr(text, "VmHWM:");
    return peak ? 1024 * strtoull(peak + strlen("VmHWM:"), NULL, 10) : 0;
}

ProcessUsage process_usage(const Process *process) {
    clockid_t clock;
    struct timespec spent;
    if (clock_getcpuclockid((pid_t)process->id, &clock) || clock_gettime(clock, &spent))
        return (ProcessUsage){0};
    return (ProcessUsage){peak_memory(process), (int64_t)spent.tv_sec * 1000000000 + spent.tv_nsec};
}
#endif
