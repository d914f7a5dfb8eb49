#!/bin/sh
# Stands for install_components/install of NVIDIA's HPC SDK, with two CUDAs.
set -eu
test "$NVHPC_SILENT" = true
DESIREDCUDA=${NEWEST_FOR_THE_DRIVER:-12.6}
home=$NVHPC_INSTALL_DIR/$(cd install_components && echo Linux_*/*)
mkdir -p "$home"
cd "$home"

files() { for file; do mkdir -p "$(dirname "$file")" && : >>"$file"; done; }
program() { files "$1" && printf '#!/bin/sh\n%s\n' "$2" >"$1" && chmod +x "$1"; }

files compilers/lib/libblas.so compilers/include/omp.h compilers/man/man1/nvc.1 profilers/Nsight_Compute/ncu
ln -s /usr/lib/libnuma.so.1 compilers/lib/libnuma.so.1
for name in nvc nvc++ nvfortran; do program "compilers/bin/$name" "echo $name"; done
# shellcheck disable=SC2016
program compilers/bin/makelocalrc 'PATH=/the/hosts/own
echo "$PATH" >"$2/localrc"'
for cuda in 11.8 12.6; do
  files "cuda/$cuda/bin/cuda-gdb" "cuda/$cuda/lib64/libcudart.so" "comm_libs/$cuda/nccl/lib/libnccl.so" \
    "comm_libs/$cuda/nvshmem/lib/libnvshmem.a" "comm_libs/$cuda/hpcx/latest/ompi/lib/libmpi.so" \
    "comm_libs/$cuda/hpcx/latest/ompi/tests/examples/hello_c.c"
  for name in cublas cufftw; do files "math_libs/$cuda/lib64/lib$name.so" "math_libs/$cuda/include/$name.h"; done
done
for name in mpirun mpicc mpicxx mpifort mpif90; do program "comm_libs/mpi/bin/$name" "echo $name"; done
for link in cuda/bin cuda/lib64 math_libs/lib64 math_libs/include comm_libs/nccl comm_libs/nvshmem; do
  ln -s "$DESIREDCUDA/${link#*/}" "$link"
done
chmod a-w profilers/Nsight_Compute
