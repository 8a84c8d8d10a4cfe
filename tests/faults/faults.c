/* Preloaded into normlab by tests/cli/test_faults.py, to make one chosen call fail.
 *
 *   FAIL_ALLOCATION=n   the n-th allocation fails
 *   FAIL_DISK=n         the n-th call that puts a file on disk fails
 *   FAULT_MARK=path     is created when the fault strikes
 *
 * It stands on glibc's own entry points, and does nothing elsewhere. */
#include <stdlib.h>

#ifdef __GLIBC__
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

static atomic_long allocations, disk_calls;

static bool strikes(atomic_long *calls, const char *variable, int code)
{
    const char *chosen = getenv(variable);
    const char *mark = getenv("FAULT_MARK");
    if (!chosen || !mark || ++*calls != strtol(chosen, NULL, 10))
        return false;
    close(creat(mark, 0600));
    errno = code;
    return true;
}

static bool no_memory(void)
{
    return strikes(&allocations, "FAIL_ALLOCATION", ENOMEM);
}

static bool no_disk(void)
{
    return strikes(&disk_calls, "FAIL_DISK", ENOSPC);
}

void *malloc(size_t size)
{
    return no_memory() ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    return no_memory() ? NULL : __libc_calloc(count, size);
}

void *realloc(void *block, size_t size)
{
    return no_memory() ? NULL : __libc_realloc(block, size);
}

int posix_memalign(void **block, size_t alignment, size_t size)
{
    *block = no_memory() ? NULL : __libc_memalign(alignment, size);
    return *block ? 0 : ENOMEM;
}

int mkstemp(char *name)
{
    return no_disk() ? -1 : mkostemp(name, 0);
}

int fsync(int descriptor)
{
    return no_disk() ? -1 : (int)syscall(SYS_fsync, descriptor);
}

int rename(const char *from, const char *to)
{
    return no_disk() ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}
// NOLINTEND(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)
#endif
