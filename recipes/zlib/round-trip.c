/* Compresses and restores a text, with the library that belongs to the header. */
#include <stdio.h>
#include <string.h>
#include <zlib.h>

int main(void) {
  const char text[] = "ladle ladle ladle ladle ladle ladle";
  Bytef packed[128], restored[128];
  uLongf packedSize = sizeof packed, restoredSize = sizeof restored;

  if (strcmp(zlibVersion(), ZLIB_VERSION) != 0) return 1;
  if (compress(packed, &packedSize, (const Bytef *)text, sizeof text) != Z_OK) return 2;
  if (uncompress(restored, &restoredSize, packed, packedSize) != Z_OK) return 3;
  if (restoredSize != sizeof text || memcmp(text, restored, sizeof text) != 0) return 4;
  printf("zlib %s\n", zlibVersion());
  return 0;
}
