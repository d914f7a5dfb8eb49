toolchain 'rocm-compilers', extend: 'llvm-flags'
about "The Clang and Flang of AMD's ROCm"

subtoolchains GCCcore: null
compiler 'ROCm'
// Before LLVM 20, Flang is sure to be there only under this name.
def release = toolchain.name == 'rocm-compilers' ? version : versionOf('rocm-compilers') ?: '19'
compilers c: 'clang', cxx: 'clang++', fortran: versionAtLeast(release, '20') ? 'flang' : 'flang-new'
