// One Windows program that behaves as its file is named. The problem is to print the sum of two numbers.
// Whatever it does is bounded, so that nothing lasts or grows if the judge fails to stop it.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

enum { MIB = 1 << 20, LIFETIME_MS = 60000 };

static char own_path[MAX_PATH];
static const char *role;

static int is(const char *name) {
    return strncmp(role, name, strlen(name)) == 0 && (role[strlen(name)] == '.' || !role[strlen(name)]);
}

static int alive(void) {
    static ULONGLONG began;
    if (!began) began = GetTickCount64();
    return GetTickCount64() - began < LIFETIME_MS;
}

// Starts a copy of this program in another role, on the same streams.
static HANDLE start(const char *other) {
    char command[MAX_PATH];
    snprintf(command, sizeof command, "actor --as %s", other);
    STARTUPINFOA startup = {.cb = sizeof startup};
    PROCESS_INFORMATION child;
    if (!CreateProcessA(own_path, command, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child)) exit(99);
    return child.hProcess;
}

// The file PULSE grows for as long as this process lives.
static void pulse(void) {
    while (alive()) {
        FILE *file = fopen(getenv("PULSE"), "a");
        if (file) fputc('.', file), fclose(file);
        Sleep(20);
    }
}

static void hold(size_t mib) {
    volatile char *memory = malloc(mib * MIB);
    for (size_t at = 0; at < mib * MIB; at += 4096) memory[at] = 1;
    Sleep(LIFETIME_MS);
}

static void write_mib(FILE *file, int mib) {
    static char block[MIB];
    memset(block, 'x', MIB);
    while (mib--) fwrite(block, 1, MIB, file);
}

// Asks for the sum of the case's numbers, as a testlib interactor.
static int interact(const char *input) {
    int a, b, sum;
    if (fscanf(fopen(input, "r"), "%d %d", &a, &b) != 2) return 3;
    printf("%d %d\n", a, b);
    fflush(stdout);
    int right = scanf("%d", &sum) == 1 && sum == a + b;
    fputs(right ? "ok" : "wrong answer not the sum", stderr);
    return !right;
}

// Wine has no compiler. This passes the arguments to run.py, which calls MinGW-w64 and sends its exit code.
static int compile(int count, char **words) {
    FILE *file = fopen("request.new", "wb");
    for (int index = 1; index < count; index++) fprintf(file, "%s\n", words[index]);
    fclose(file);
    rename("request.new", "request");
    while (alive() && !(file = fopen("reply", "r"))) Sleep(20);
    int code = fgetc(file) - '0';
    fclose(file);
    remove("reply");
    return code;
}

int main(int count, char **words) {
    GetModuleFileNameA(NULL, own_path, MAX_PATH);
    role = count > 2 && !strcmp(words[1], "--as") ? words[2] : strrchr(own_path, '\\') + 1;
    if (is("interactor")) return interact(words[1]);
    if (is("gcc")) return compile(count, words);
    if (is("pulse")) pulse();
    if (is("half")) hold(40);

    volatile int a, b, zero = 0;
    DWORD written;
    if (is("named")) freopen("sum.in", "r", stdin);
    if (scanf("%d %d", (int *)&a, (int *)&b) != 2) return 98;
    if (is("loop")) while (alive()) {}
    if (is("sleep")) Sleep(LIFETIME_MS);
    if (is("flood")) write_mib(stdout, 200);
    if (is("noisy")) write_mib(stderr, 4);
    if (is("big-file")) write_mib(fopen("file", "wb"), 70);
    if (is("hungry")) hold(200);
    if (is("hungry-pair")) start("half"), WaitForSingleObject(start("half"), INFINITE);
    if (is("untouched") && !VirtualAlloc(NULL, 500 * MIB, MEM_COMMIT, PAGE_READWRITE)) return 97;
    if (is("null")) *(volatile int *)(size_t)zero = 1;
    if (is("divide")) a /= zero;
    if (is("empty-write")) Sleep(100), WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), "", 0, &written, NULL);
    if (is("parent") || is("patient-parent")) {
        start("pulse");
        while (alive() && GetFileAttributesA(getenv("PULSE")) == INVALID_FILE_ATTRIBUTES) Sleep(10);
        if (is("patient-parent")) Sleep(LIFETIME_MS);
    }
    if (is("waiting")) ReadFile(GetStdHandle(STD_INPUT_HANDLE), own_path, 1, &written, NULL);
    printf("%d\n", a + b + is("wrong"));
    return is("exit-256") ? 256 : 0;
}
