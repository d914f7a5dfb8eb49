/* Counts the iterations of a triangular loop nest. */
#include <isl/ctx.h>
#include <isl/set.h>
#include <isl/val.h>
#include <stdio.h>

int main(void) {
  isl_ctx *context = isl_ctx_alloc();
  isl_set *triangle = isl_set_read_from_str(context, "{ [i, j] : 0 <= j <= i < 10 }");
  isl_val *count = isl_set_count_val(triangle);
  printf("%ld points\n", isl_val_get_num_si(count));
  isl_val_free(count);
  isl_set_free(triangle);
  isl_ctx_free(context);
  return 0;
}
