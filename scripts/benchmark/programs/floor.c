// The least that any judge must do: start the solution, drain its output, memcmp. No limits, no report.
// Usage: floor JOBS SOLUTION CASES
#define _GNU_SOURCE
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHUNK = 1 << 16, MAX_JOBS = 256 };

static char *solution;
static struct dirent **inputs;
static int total;
static atomic_int next, passed;

static void require(bool success, const char *what) {
    if (!success) {
        fprintf(stderr, "floor: %s failed\n", what);
        exit(2);
    }
}

static int is_input(const struct dirent *entry) {
    const char *dot = strrchr(entry->d_name, '.');
    return dot && strcmp(dot, ".in") == 0;
}

static bool drains_to_same_bytes(int output, int expected) {
    char found[CHUNK], wanted[CHUNK];
    bool same = true;
    ssize_t size;
    while ((size = read(output, found, CHUNK)) > 0)
        same = same && read(expected, wanted, size) == size && memcmp(found, wanted, size) == 0;
    return same && size == 0 && read(expected, wanted, 1) == 0;
}

static bool passes(const char *input) {
    char name[NAME_MAX + 2];
    snprintf(name, sizeof name, "%.*s.out", (int)(strlen(input) - strlen(".in")), input);
    int expected = open(name, O_RDONLY | O_CLOEXEC), ends[2], status;
    require(expected >= 0, "opening an expected file");
    require(pipe2(ends, O_CLOEXEC) == 0, "making a pipe");

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, input, O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    pid_t child;
    require(posix_spawn(&child, solution, &actions, NULL, (char *[]){solution, NULL}, environ) == 0, "spawn");
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);

    bool same = drains_to_same_bytes(ends[0], expected);
    close(ends[0]);
    close(expected);
    return waitpid(child, &status, 0) == child && status == 0 && same;
}

static void *work(void *unused) {
    for (int index; (index = next++) < total;)
        passed += passes(inputs[index]->d_name);
    return unused;
}

int main(int argc, char **argv) {
    int jobs = argc == 4 ? atoi(argv[1]) : 0;
    require(jobs >= 1 && jobs <= MAX_JOBS, "reading the arguments JOBS SOLUTION CASES");
    require((solution = realpath(argv[2], NULL)), "finding the solution");
    require(chdir(argv[3]) == 0 && (total = scandir(".", &inputs, is_input, NULL)) > 0, "listing the cases");

    pthread_t threads[MAX_JOBS];
    for (int job = 0; job < jobs; job++)
        require(pthread_create(&threads[job], NULL, work, NULL) == 0, "starting a thread");
    for (int job = 0; job < jobs; job++)
        pthread_join(threads[job], NULL);
    printf("passed %d of %d\n", passed, total);
    return passed != total;
}
