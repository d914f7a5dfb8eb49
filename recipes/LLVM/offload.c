/* Says where a target region ran. */
#include <omp.h>
#include <stdio.h>

int main(void) {
  int onHost = 1;
#pragma omp target map(from : onHost)
  onHost = omp_is_initial_device();
  printf("ran on the %s\n", onHost ? "host" : "device");
  return 0;
}
