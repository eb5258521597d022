// Runs a command and writes "START SECONDS PEAK_KIB" to a file; exits as the command did.
// Usage: stopwatch FILE largest|first COMMAND...
//
// A child's peak memory starts from its parent's, so the parent has to be smaller than Python.
// "largest" gives the exact peak of the largest process under the command, at no cost to the timing.
// "first" leaves out its children, such as a compiler, by reading its own peak every millisecond.
#define _GNU_SOURCE
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { CANNOT_RUN = 127 };

static double now(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

// Leaves `peak` alone once the process has ended.
static void read_peak(pid_t process, long *peak) {
    char text[256];
    snprintf(text, sizeof text, "/proc/%d/status", process);
    FILE *status = fopen(text, "r");
    if (!status)
        return;
    while (fgets(text, sizeof text, status) && sscanf(text, "VmHWM: %ld", peak) != 1) {
    }
    fclose(status);
}

int main(int argc, char **argv) {
    if (argc < 4) {
        fputs("usage: stopwatch FILE largest|first COMMAND...\n", stderr);
        return CANNOT_RUN;
    }
    bool first_only = strcmp(argv[2], "first") == 0;
    double date = now(CLOCK_REALTIME), start = now(CLOCK_MONOTONIC);
    pid_t child = fork(), ended;
    if (child == 0)
        execvp(argv[3], argv + 3);
    if (child <= 0) {
        perror(argv[3]);
        return CANNOT_RUN;
    }

    int status;
    long peak = 0;
    struct rusage usage;
    while ((ended = wait4(child, &status, first_only ? WNOHANG : 0, &usage)) == 0) {
        read_peak(child, &peak);
        usleep(1000);
    }
    double seconds = now(CLOCK_MONOTONIC) - start;

    FILE *file = fopen(argv[1], "w");
    if (ended != child || !file) {
        perror("stopwatch");
        return CANNOT_RUN;
    }
    fprintf(file, "%.6f %.6f %ld\n", date, seconds, first_only ? peak : usage.ru_maxrss);
    fclose(file);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
