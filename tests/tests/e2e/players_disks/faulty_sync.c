// Preloaded into a program, this makes its syncs fail as the files in the folder $FAULTS say.
#define _GNU_SOURCE
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static int is_set(const char *fault, int once) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", getenv("FAULTS"), fault);
    return (once ? unlink(path) : access(path, F_OK)) == 0;
}

static int is_record(int fd) {
    char link[64], path[4096] = {0};
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    return readlink(link, path, sizeof path - 1) > 0 && strstr(path, ".jsonl");
}

static int fail(int why) {
    errno = why;
    return -1;
}

int fsync(int fd) {
    struct stat about;
    if (fstat(fd, &about)) return -1;
    while (is_set("stall", 0)) usleep(10000);
    if (is_set("read_only", 0)) return fail(EROFS);
    if (S_ISDIR(about.st_mode) && is_set("no_folder_sync", 0)) return fail(EINVAL);
    if (is_record(fd) && is_set("lose_a_write", 1)) {
        // As Linux may: the bytes are gone, and the next sync succeeds.
        char zeros[20] = {0};
        if (pwrite(fd, zeros, sizeof zeros, about.st_size - sizeof zeros) < 0) return -1;
        return fail(EIO);
    }
    return syscall(SYS_fsync, fd);
}

int fdatasync(int fd) { return fsync(fd); }
