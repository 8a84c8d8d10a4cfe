/* Preloaded into normlab by tests/cli/test_faults.py, to make one chosen call fail.
 *
 *   FAIL_ALLOCATION=n   the n-th allocation fails
 *   FAIL_DISK=n         the n-th call that puts a file on disk fails
 *   FAULT_MARK=path     is created when the fault strikes; executable if normlab made the call
 *
 * It stands on glibc's own entry points, and does nothing elsewhere. */
#include <stdlib.h>

#ifdef __GLIBC__
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

static atomic_long allocations, disk_calls;

static bool is_own_code(const void *address)
{
    Dl_info caller;
    Dl_info program;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return dladdr(address, &caller) && dladdr((const void *)getauxval(AT_ENTRY), &program) &&
           caller.dli_fbase == program.dli_fbase;
}

static bool strikes(atomic_long *calls, const char *variable, int code, const void *caller)
{
    const char *chosen = getenv(variable);
    const char *mark = getenv("FAULT_MARK");
    if (!chosen || !mark || ++*calls != strtol(chosen, NULL, 10))
        return false;
    close(creat(mark, is_own_code(caller) ? 0700 : 0600));
    errno = code;
    return true;
}

#define NO_MEMORY() strikes(&allocations, "FAIL_ALLOCATION", ENOMEM, __builtin_return_address(0))
#define NO_DISK() strikes(&disk_calls, "FAIL_DISK", ENOSPC, __builtin_return_address(0))

void *malloc(size_t size)
{
    return NO_MEMORY() ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    return NO_MEMORY() ? NULL : __libc_calloc(count, size);
}

void *realloc(void *block, size_t size)
{
    return NO_MEMORY() ? NULL : __libc_realloc(block, size);
}

int posix_memalign(void **block, size_t alignment, size_t size)
{
    *block = NO_MEMORY() ? NULL : __libc_memalign(alignment, size);
    return *block ? 0 : ENOMEM;
}

int mkstemp(char *name)
{
    return NO_DISK() ? -1 : mkostemp(name, 0);
}

int fsync(int descriptor)
{
    return NO_DISK() ? -1 : (int)syscall(SYS_fsync, descriptor);
}

int rename(const char *from, const char *to)
{
    return NO_DISK() ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}
// NOLINTEND(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)
#endif
