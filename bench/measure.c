// Times shell commands side by side: after one warm-up, each round runs every command once, so that drift in the
// machine's speed falls on all alike. Prints a line for each: median seconds, peak megabytes, and the command.
//
//   measure ROUNDS COMMAND...
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MOST_ROUNDS = 1000, MOST_COMMANDS = 16 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double time_command(const char *command, double *peak_megabytes) {
    double start = now();
    pid_t child = fork();
    if (child == 0) {
        int nowhere = open("/dev/null", O_RDWR);
        for (int stream = 0; stream < 3; stream++)
            dup2(nowhere, stream);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    int status;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0) {
        fprintf(stderr, "measure: failed: %s\n", command);
        exit(1);
    }
#ifdef __APPLE__
    double megabytes = (double)usage.ru_maxrss / 1e6;
#else
    double megabytes = (double)usage.ru_maxrss * 1024 / 1e6;
#endif
    if (megabytes > *peak_megabytes)
        *peak_megabytes = megabytes;
    return now() - start;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int count, char **arguments) {
    static double seconds[MOST_COMMANDS][MOST_ROUNDS], peaks[MOST_COMMANDS];
    long rounds = count > 2 ? strtol(arguments[1], NULL, 10) : 0;
    int commands = count - 2;
    if (rounds < 1 || rounds > MOST_ROUNDS || commands > MOST_COMMANDS) {
        fputs("usage: measure ROUNDS COMMAND...\n", stderr);
        return 2;
    }
    for (long round = -1; round < rounds; round++)
        for (int i = 0; i < commands; i++)
            seconds[i][round < 0 ? 0 : round] = time_command(arguments[i + 2], &peaks[i]);
    for (int i = 0; i < commands; i++) {
        qsort(seconds[i], (size_t)rounds, sizeof(double), ascending);
        printf("%.5f %.1f %s\n", (seconds[i][(rounds - 1) / 2] + seconds[i][rounds / 2]) / 2, peaks[i],
               arguments[i + 2]);
    }
    return 0;
}
