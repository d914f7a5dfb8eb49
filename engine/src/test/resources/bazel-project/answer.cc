#include <stddef.h>

size_t answer() { return 42; }
