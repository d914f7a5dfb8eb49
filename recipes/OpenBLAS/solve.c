/* Solves a system with LAPACK, and multiplies back with BLAS. */
#include <cblas.h>
#include <lapacke.h>
#include <stdio.h>
#include <string.h>

int main(void) {
  const double a[9] = {2, 1, 1, 1, 3, 2, 1, 0, 0};
  double factors[9], x[3] = {7, 13, 1}, b[3];
  lapack_int pivots[3];
  memcpy(factors, a, sizeof a);
  if (LAPACKE_dgesv(LAPACK_ROW_MAJOR, 3, 1, factors, 3, pivots, x, 1) != 0) return 1;
  cblas_dgemv(CblasRowMajor, CblasNoTrans, 3, 3, 1, a, 3, x, 1, 0, b, 1);
  printf("x = %.3f %.3f %.3f, Ax = %.3f %.3f %.3f\n", x[0], x[1], x[2], b[0], b[1], b[2]);
  return 0;
}
