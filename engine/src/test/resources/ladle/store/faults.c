/*
 * Preloaded into Ladle's JVM by tests, to make faults strike at exact places.
 *
 *   FAULT_NO_LOCKS    record locks fail, as on Lustre mounted with noflock
 *   FAULT_KILL_AT=N   SIGKILL comes just before the Nth event of the kind FAULT_EVENT:
 *     step            a step's heading is logged
 *     rename          something under FAULT_ROOT is renamed, but for the build folder's files
 *     change          anything under FAULT_ROOT is made, opened to write, renamed or removed
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static void event(const char *kind) {
  static int seen;
  const char *wanted = getenv("FAULT_EVENT"), *at = getenv("FAULT_KILL_AT");
  if (wanted && at && !strcmp(kind, wanted) && __sync_add_and_fetch(&seen, 1) == atoi(at)) {
    kill(getpid(), SIGKILL);
  }
}

static void touch(const char *kind, const char *path) {
  const char *root = getenv("FAULT_ROOT");
  if (root && !strncmp(path, root, strlen(root))) event(kind);
}

int rename(const char *from, const char *to) {
  touch("change", from);
  if (!strstr(from, "/build/")) touch("rename", from);
  return REAL(rename)(from, to);
}

int mkdir(const char *path, mode_t mode) {
  touch("change", path);
  return REAL(mkdir)(path, mode);
}

int unlink(const char *path) {
  touch("change", path);
  return REAL(unlink)(path);
}

int rmdir(const char *path) {
  touch("change", path);
  return REAL(rmdir)(path);
}

int open64(const char *path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  int mode = va_arg(rest, int);
  va_end(rest);
  if ((flags & O_ACCMODE) != O_RDONLY) touch("change", path);
  return REAL(open64)(path, flags, mode);
}

ssize_t write(int file, const void *bytes, size_t count) {
  if (file > 2 && count > 4 && !memcmp(bytes, "==> ", 4)) event("step");
  return REAL(write)(file, bytes, count);
}

/* Which of the two names a JVM calls depends on the C library that it was built with. */
#define WITHOUT_LOCKS(name)                                                        \
  int name(int file, int command, ...) {                                           \
    va_list rest;                                                                  \
    va_start(rest, command);                                                       \
    void *argument = va_arg(rest, void *);                                         \
    va_end(rest);                                                                  \
    if ((command == F_SETLK || command == F_SETLKW) && getenv("FAULT_NO_LOCKS")) { \
      errno = ENOSYS;                                                              \
      return -1;                                                                   \
    }                                                                              \
    return REAL(name)(file, command, argument);                                    \
  }

WITHOUT_LOCKS(fcntl)
WITHOUT_LOCKS(fcntl64)
