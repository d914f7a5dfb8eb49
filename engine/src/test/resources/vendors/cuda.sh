#!/bin/sh
# Stands for cuda-installer, and makes the layout of CUDA 12.4.
set -eu
for flag; do case $flag in --toolkitpath=*) cd "${flag#*=}" ;; esac; done
mkdir -p bin targets/linux/lib/stubs targets/linux/include pkgconfig extras/CUPTI/lib64 extras/CUPTI/include nvvm/bin
ln -s targets/linux/lib lib64
ln -s targets/linux/include include
touch bin/fatbinary bin/nvlink bin/ptxas nvvm/bin/cicc include/cuda.h extras/CUPTI/include/cupti.h extras/CUPTI/lib64/libcupti.so
printf '#!/bin/sh\necho "$@"\n' >bin/nvcc
chmod +x bin/nvcc
for name in cublas cudart cufft curand cusparse; do touch "lib64/lib$name.so"; done
for name in cublas cuda cudart nvidia-ml; do touch "pkgconfig/$name-12.4.pc"; done
for name in cuda cublas; do gcc -shared -xc /dev/null -Wl,-soname,"lib$name.so.1" -o "lib64/stubs/lib$name.so"; done
