// Paths as the system's calls need them. For this folder only.
#pragma once

#ifdef _WIN32
#include <wchar.h>

// Past 260 characters Windows takes only absolute paths that start with \\?\. A result lasts until this thread's
// second call after it, so one system call can have two.
const char *system_path(const char *path);
// The caller frees it.
char *utf8_from_wide(const wchar_t *text);
#else
static inline const char *system_path(const char *path) { return path; }
#endif
