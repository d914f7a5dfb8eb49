// Prints rocBLAS's version; with an argument, also doubles a vector on the GPU.
#include <hip/hip_runtime_api.h>
#include <rocblas/rocblas.h>

#include <cstdio>

int main(int argc, char**) {
  char version[128];
  if (rocblas_get_version_string(version, sizeof version) != rocblas_status_success) return 1;
  std::printf("rocBLAS %s\n", version);
  if (argc == 1) return 0;

  float numbers[] = {1, 2, 3};
  const float factor = 2;
  float* onDevice = nullptr;
  rocblas_handle handle;
  const bool done =
      rocblas_create_handle(&handle) == rocblas_status_success &&
      hipMalloc(&onDevice, sizeof numbers) == hipSuccess &&
      rocblas_set_vector(3, sizeof(float), numbers, 1, onDevice, 1) == rocblas_status_success &&
      rocblas_sscal(handle, 3, &factor, onDevice, 1) == rocblas_status_success &&
      rocblas_get_vector(3, sizeof(float), onDevice, 1, numbers, 1) == rocblas_status_success;
  std::printf("%g %g %g\n", numbers[0], numbers[1], numbers[2]);
  return done ? 0 : 1;
}
