/* Prints a number that fits no machine word. */
#include <gmp.h>

int main(void) {
  mpz_t n;
  mpz_init(n);
  mpz_fac_ui(n, 25);
  gmp_printf("GMP %s: 25! = %Zd\n", gmp_version, n);
  mpz_clear(n);
  return 0;
}
