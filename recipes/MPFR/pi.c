/* Prints more digits than a long double holds. */
#include <stdio.h>
#include <mpfr.h>

int main(void) {
  mpfr_t pi;
  mpfr_init2(pi, 200);
  mpfr_const_pi(pi, MPFR_RNDN);
  mpfr_printf("MPFR %s: %.30Rf\n", mpfr_get_version(), pi);
  mpfr_clear(pi);
  return 0;
}
