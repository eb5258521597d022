// The solution with much output: prints the file that its input names, so that it computes nothing.
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

int main(void) {
    static char path[PATH_MAX], chunk[1 << 16];
    if (!fgets(path, sizeof path, stdin))
        return 1;
    path[strcspn(path, "\n")] = '\0';
    int file = open(path, O_RDONLY);
    ssize_t size;
    while ((size = read(file, chunk, sizeof chunk)) > 0)
        if (write(STDOUT_FILENO, chunk, size) != size)
            return 1;
    return size != 0;
}
