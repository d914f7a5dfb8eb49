toolchain 'llvm-compilers', extend: 'llvm-flags'
about "LLVM's Clang and Flang"

subtoolchains GCCcore: null
compiler 'LLVM'
compilers c: 'clang', cxx: 'clang++', fortran: 'flang'
