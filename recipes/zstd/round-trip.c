/* Compresses and restores a text. */
#include <stdio.h>
#include <string.h>
#include <zstd.h>

int main(void) {
  const char text[] = "ladle ladle ladle ladle ladle ladle";
  char packed[256], restored[256];

  size_t packedSize = ZSTD_compress(packed, sizeof packed, text, sizeof text, 3);
  if (ZSTD_isError(packedSize)) return 1;
  if (ZSTD_decompress(restored, sizeof restored, packed, packedSize) != sizeof text) return 2;
  if (memcmp(text, restored, sizeof text) != 0) return 3;
  printf("zstd %s\n", ZSTD_versionString());
  return 0;
}
