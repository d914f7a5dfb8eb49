toolchain 'runtimes'
about "What each family of compilers needs beside a numerical library, on a link line"

def fortranRuntime() { toolchain.compiler in ['intel-compilers', 'nvidia-compilers', 'LLVM', 'ROCm'] ? '' : '-lgfortran' }

def threadLibraries() {
    toolchain.compiler == 'intel-compilers' ? '-liomp5 -lpthread' : toolchain.compiler == 'nvidia-compilers' ? '' : '-lpthread'
}
