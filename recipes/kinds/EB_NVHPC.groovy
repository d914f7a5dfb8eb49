kind 'EB_NVHPC', extend: 'nvidia-sdk', versions: '22.7..'
about "NVIDIA's HPC SDK"

if (deps.has('nvidia-compilers') && deps['nvidia-compilers'].version != version) {
    refuse "NVHPC ${version} needs nvidia-compilers of the same version", at: 'dependencies'
}
