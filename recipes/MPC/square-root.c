/* Takes the square root of a negative number. */
#include <mpc.h>
#include <stdio.h>

int main(void) {
  mpc_t z;
  mpc_init2(z, 200);
  mpc_set_si(z, -4, MPC_RNDNN);
  mpc_sqrt(z, z, MPC_RNDNN);
  printf("MPC %s: sqrt(-4) = %ld+%ldi\n", mpc_get_version(), mpfr_get_si(mpc_realref(z), MPFR_RNDN),
         mpfr_get_si(mpc_imagref(z), MPFR_RNDN));
  mpc_clear(z);
  return 0;
}
