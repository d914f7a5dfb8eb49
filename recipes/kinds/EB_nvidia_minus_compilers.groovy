kind 'EB_nvidia_minus_compilers', extend: 'nvidia-sdk', versions: '22.7..'
about "The compilers of NVIDIA's HPC SDK, without its libraries"

if (hasMoreThanCompilers()) refuse 'this module has just the compilers; its libraries and MPI are for NVHPC'
