/* A program that misbehaves as its arguments say. Every part that allocates or forks is bounded. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <fcntl.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define MIB (1L << 20)

static double seconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec + now.tv_nsec / 1e9;
}

/* Uses this many milliseconds of the calling thread's CPU time, however busy the machine is. */
static void *burn(void *millis) {
    double until = seconds(CLOCK_THREAD_CPUTIME_ID) + (long)millis / 1000.0;
    while (seconds(CLOCK_THREAD_CPUTIME_ID) < until)
        for (volatile int i = 0; i < 20000; i++) {}
    return NULL;
}

static void touch(long touched, long reserved) {
    volatile char *memory = mmap(0, reserved * MIB, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) exit(9);
    for (long at = 0; at < touched * MIB; at += 4096) memory[at] = 1;
}

static long descend(long kib) {
    volatile char frame[1024];
    frame[0] = 1;
    return kib == 0 ? 0 : descend(kib - 1) + frame[0];
}

static void pour(int fd, long mib) {
    static char block[MIB];
    memset(block, 'x', MIB);
    while (mib--)
        if (write(fd, block, MIB) < 0) exit(9);
}

static void *linger(void *unused) {
    sleep(60);
    return unused;
}

static void announce(const char *path) {
    FILE *file = fopen(path, "a");
    fprintf(file, "%d\n", getpid());
    fclose(file);
}

static void report(int succeeded) { puts(succeeded ? "allowed" : "denied"); }

static int reach(int family, const void *address, socklen_t length) {
    int fd = socket(family, SOCK_STREAM, 0);
    return fd >= 0 && connect(fd, address, length) == 0;
}

#define ACT(name) else if (!strcmp(act, name))

/* Each argument is ACT or ACT=VALUE. After `fork`, a child plays the acts up to `end`, and the parent skips them. */
int main(int count, char **acts) {
    setvbuf(stdout, NULL, _IONBF, 0);
    for (int i = 1; i < count; i++) {
        char *act = strsep(&acts[i], "="), *text = acts[i] ? acts[i] : "";
        long number = atol(text);
        pthread_t thread;
        if (!strcmp(act, "say")) puts(text);
        ACT("burn") burn((void *)number);
        ACT("thread") pthread_create(&thread, NULL, burn, (void *)number), burn((void *)number), pthread_join(thread, NULL);
        ACT("nap") usleep(number * 1000);
        ACT("block") pause();
        ACT("ignore-term") signal(SIGTERM, SIG_IGN);
        ACT("ignore-children") signal(SIGCHLD, SIG_IGN);
        ACT("close-stdout") close(1);
        ACT("touch") touch(number, number);
        ACT("reserve") touch(1, number);
        ACT("descend") descend(number * 1024);
        ACT("stdout") pour(1, number);
        ACT("stderr") pour(2, number);
        ACT("file") pour(creat("big", 0600), number);
        ACT("garbage") fputs("\xff\xfe\x80\x1b[2J\n", stdout);
        ACT("exit") exit(number);
        ACT("crash") raise(SIGSEGV);
        ACT("kill-parent-once") { if (open(text, O_CREAT | O_EXCL, 0600) >= 0) kill(getppid(), SIGKILL), pause(); }
        ACT("setsid") setsid();
        ACT("announce") announce(text);
        ACT("end") _exit(0);
        ACT("wait") { while (wait(NULL) > 0) {} }
        ACT("fork") { if (fork() > 0) while (strcmp(acts[++i], "end")) {} }
        ACT("leave_files") report(mkdir("d", 0700) == 0 && creat("d/f", 0600) >= 0), (void)!chmod("d", 0);
        ACT("slow-once") { if (open(text, O_CREAT | O_EXCL, 0600) >= 0) burn((void *)1100); }
        ACT("read") report(open(text, O_RDONLY) >= 0);
        ACT("write") report(open(text, O_WRONLY | O_CREAT, 0600) >= 0);
        ACT("truncate") report(truncate(text, 0) == 0);
        ACT("remove") report(unlink(text) == 0);
        ACT("chmod") report(chmod(text, 0600) == 0);
        ACT("link") report(link(text, "linked") == 0 && open("linked", O_RDONLY) >= 0);
        ACT("env") report(getenv(text) != NULL);
        ACT("signal") report(kill(number, SIGCONT) == 0);
        ACT("signal-group") report(kill(-getpgid(number), SIGCONT) == 0);
        ACT("signal-child") {
            pid_t child = fork();
            if (child == 0) sleep(60), _exit(0);
            report(child > 0 && kill(child, SIGKILL) == 0);
        }
        ACT("join-group") report(setpgid(0, getpgid(number)) == 0);
        ACT("set-owner") report(fcntl(1, F_SETOWN, number) == 0);
        ACT("tmpfile") report(tmpfile() != NULL);
        ACT("semaphore") report(sem_open(text, O_CREAT | O_EXCL, 0600, 1) != SEM_FAILED && sem_unlink(text) == 0);
        ACT("update") report(open(text, O_RDWR | O_NOFOLLOW) >= 0);
        ACT("overwrite") report(write(open(text, O_WRONLY | O_TRUNC), "x", 1) == 1);
        ACT("nest") { while (number-- && mkdir("d", 0700) == 0 && chdir("d") == 0) {} }
        ACT("renice") report(setpriority(PRIO_PROCESS, number, 19) == 0);
        ACT("tcp") {
            struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(number), .sin_addr = {htonl(INADDR_LOOPBACK)}};
            report(reach(AF_INET, &address, sizeof address));
        }
        ACT("udp") {
            struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(number), .sin_addr = {htonl(INADDR_LOOPBACK)}};
            report(sendto(socket(AF_INET, SOCK_DGRAM, 0), "x", 1, 0, (struct sockaddr *)&address, sizeof address) == 1);
        }
        ACT("unix") {
            struct sockaddr_un address = {.sun_family = AF_UNIX};
            strncpy(address.sun_path, text, sizeof address.sun_path - 1);
            report(reach(AF_UNIX, &address, sizeof address));
        }
        ACT("processes") {
            pid_t child = 1;
            while (number-- && (child = fork()) > 0) waitpid(child, NULL, 0);
            if (child == 0) _exit(0);
            report(child > 0);
        }
        ACT("sleeper") pthread_create(&thread, NULL, linger, NULL);
        else return 99;
    }
    return 0;
}
