/*
 * Runs one loop with OpenMP or OpenACC offload, and says where it ran.
 * With the argument --need-device, falling back to the host is a failure.
 */
#include <stdio.h>
#include <string.h>

enum { N = 1000 };

#if defined(_OPENACC)
#include <openacc.h>
static const char model[] = "OpenACC";

static int countDevices(void) { return acc_get_num_devices(acc_device_not_host); }

static long sum(int *onDevice) {
  long total = 0;
  int offloaded = 0;
#pragma acc parallel loop reduction(+ : total) reduction(max : offloaded)
  for (int i = 1; i <= N; i++) {
    total += i;
    offloaded = acc_on_device(acc_device_not_host);
  }
  *onDevice = offloaded;
  return total;
}
#elif defined(_OPENMP)
#include <omp.h>
static const char model[] = "OpenMP";

static int countDevices(void) { return omp_get_num_devices(); }

static long sum(int *onDevice) {
  long total = 0;
  int offloaded = 0;
  /* A second reduction would need libatomic on nvptx. */
#pragma omp target teams distribute parallel for reduction(+ : total) map(tofrom : offloaded)
  for (int i = 1; i <= N; i++) {
    total += i;
    if (i == N) offloaded = !omp_is_initial_device();
  }
  *onDevice = offloaded;
  return total;
}
#else
#error "compile with -fopenmp or -fopenacc"
#endif

int main(int argc, char **argv) {
  int needDevice = argc > 1 && strcmp(argv[1], "--need-device") == 0;
  int onDevice = 0;
  long total = sum(&onDevice);

  printf("%s: %d devices, sum %ld, computed on the %s\n", model, countDevices(), total,
         onDevice ? "device" : "host");
  if (total != (long)N * (N + 1) / 2) {
    fputs("error: the sum is wrong\n", stderr);
    return 1;
  }
  if (needDevice && !onDevice) {
    fputs("error: the target has a GPU, but the region ran on the host. NVIDIA GPUs need the driver's"
          " libcuda.so.1, AMD GPUs ROCm's libhsa-runtime64.so.1. GOMP_DEBUG=1 shows more.\n", stderr);
    return 1;
  }
  return 0;
}
