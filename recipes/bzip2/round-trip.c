/* Compresses and restores a text. */
#include <bzlib.h>
#include <stdio.h>
#include <string.h>

int main(void) {
  char text[] = "ladle ladle ladle ladle ladle ladle";
  char packed[256], restored[256];
  unsigned packedSize = sizeof packed, restoredSize = sizeof restored;

  if (BZ2_bzBuffToBuffCompress(packed, &packedSize, text, sizeof text, 9, 0, 0) != BZ_OK) return 1;
  if (BZ2_bzBuffToBuffDecompress(restored, &restoredSize, packed, packedSize, 0, 0) != BZ_OK) return 2;
  if (restoredSize != sizeof text || memcmp(text, restored, sizeof text) != 0) return 3;
  printf("bzip2 %s\n", BZ2_bzlibVersion());
  return 0;
}
