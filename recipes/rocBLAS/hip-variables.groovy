// For the recipe rocBLAS and the kind ROCmComponent.
// Left alone, hipcc compiles for NVIDIA wherever it finds nvcc, and asks this host which GPU to link for.
def hipVariables(gpus) { [HIP_PLATFORM: 'amd'] + (gpus ? [HCC_AMDGPU_TARGET: gpus.join(',')] : [:]) }
