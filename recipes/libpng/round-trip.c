/* Encodes an image and decodes it again, which uses zlib too. */
#include <png.h>
#include <stdio.h>
#include <string.h>

int main(void) {
  const png_byte pixels[] = {0, 85, 170, 255};
  png_byte encoded[512], decoded[sizeof pixels];
  png_alloc_size_t size = sizeof encoded;
  png_image out = {.version = PNG_IMAGE_VERSION, .width = 2, .height = 2, .format = PNG_FORMAT_GRAY};
  png_image in = {.version = PNG_IMAGE_VERSION};

  if (!png_image_write_to_memory(&out, encoded, &size, 0, pixels, 0, NULL)) return 1;
  if (!png_image_begin_read_from_memory(&in, encoded, size)) return 2;
  if (!png_image_finish_read(&in, NULL, decoded, 0, NULL)) return 3;
  if (memcmp(pixels, decoded, sizeof pixels) != 0) return 4;
  printf("libpng %s\n", png_get_libpng_ver(NULL));
  return 0;
}
