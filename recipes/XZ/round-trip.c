/* Compresses and restores a text. */
#include <lzma.h>
#include <stdio.h>
#include <string.h>

int main(void) {
  const uint8_t text[] = "ladle ladle ladle ladle ladle ladle";
  uint8_t packed[256], restored[256];
  size_t packedSize = 0, consumed = 0, restoredSize = 0;
  uint64_t memoryLimit = UINT64_MAX;

  if (lzma_easy_buffer_encode(1, LZMA_CHECK_CRC64, NULL, text, sizeof text, packed, &packedSize,
                              sizeof packed) != LZMA_OK) return 1;
  if (lzma_stream_buffer_decode(&memoryLimit, 0, NULL, packed, &consumed, packedSize, restored,
                                &restoredSize, sizeof restored) != LZMA_OK) return 2;
  if (restoredSize != sizeof text || memcmp(text, restored, sizeof text) != 0) return 3;
  printf("liblzma %s\n", lzma_version_string());
  return 0;
}
