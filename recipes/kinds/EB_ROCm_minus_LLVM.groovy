kind 'EB_ROCm_minus_LLVM', extend: 'EB_LLVM', versions: '19..<20'
about "AMD's LLVM, with the device libraries of ROCm"

if (!amdGpus()) cannotBuild 'it needs to know the GPUs to build for: give --amd-gpus'

// The runtimes are compiled with the device libraries of the stage before, if there is one.
def deviceLibraries = stageFolders().takeRight(2)[0] / 'tools/device-libs/lib/cmake/AMDDeviceLibs'

inEveryStage {
    define LLVM_EXTERNAL_PROJECTS: 'device-libs', LLVM_EXTERNAL_DEVICE_LIBS_SOURCE_DIR: sourceDir / '../amd/device-libs'
    define LLVM_ENABLE_PER_TARGET_RUNTIME_DIR: true, CLANG_DEFAULT_RTLIB: 'compiler-rt', CLANG_DEFAULT_UNWINDLIB: 'libgcc'
    define DEFAULT_ROCM_PATH: prefix, CLANG_ENABLE_AMDCLANG: true, LIBOMP_COPY_EXPORTS: false, LIBOMPTARGET_AMDGCN_GFXLIST: amdGpus()
    define RUNTIMES_CMAKE_ARGS: runtimeArguments() + ["-DAMDDeviceLibs_DIR=${deviceLibraries}"]
    if (!generates('AMDGPU')) define LLVM_TARGETS_TO_BUILD: chosenBackEnds() + ['AMDGPU']
}
// With the tools interface, the offload library must link the HSA runtime.
stage { define LIBOMP_OMPD_SUPPORT: true, LIBOMPTARGET_FORCE_DLOPEN_LIBHSA: false }

check(inherit: true) { files 'bin/amdclang', 'amdgcn/bitcode/ocml.bc' }
