/* Preloaded, it makes Landlock look like version ABI, which knows nothing of scopes. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdarg.h>
#include <sys/syscall.h>

static long (*real)(long, ...);

__attribute__((constructor)) static void find(void) { real = dlsym(RTLD_NEXT, "syscall"); }

long syscall(long number, ...) {
    long args[6];
    va_list list;
    va_start(list, number);
    for (int i = 0; i < 6; i++) args[i] = va_arg(list, long);
    va_end(list);
    if (number == SYS_landlock_create_ruleset && (int)args[2] == 1) return ABI;
    if (number == SYS_landlock_create_ruleset && args[1] > 16 && ((long *)args[0])[2]) return errno = E2BIG, -1;
    return real(number, args[0], args[1], args[2], args[3], args[4], args[5]);
}
