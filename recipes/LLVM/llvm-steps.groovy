// What the recipe LLVM and the kinds for LLVM's files share.
def hostBackEnd = platform.select(x86_64: 'X86', aarch64: 'AArch64', ppc64le: 'PowerPC', riscv64: 'RISCV', default: 'host')

// Inside a stage. Left alone, it would link whichever of these the build host has.
def linkOnly = { wanted ->
    for (library in (version >= '15' ? ['ZSTD'] : []) + ['LIBXML2', 'LIBEDIT', 'LIBPFM', 'BINDINGS']) {
        define "LLVM_ENABLE_${library}", library in wanted
    }
}

def gpuPlugins = { forNvidia, forAmd -> (forNvidia ? ['cuda'] : []) + (forAmd ? ['amdgpu'] : []) }
