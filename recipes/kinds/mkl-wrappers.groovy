kind 'mkl-wrappers'
about "Compiling MKL's wrappers, which give it the interfaces of FFTW 2 and 3"

def compiler = ['intel-compilers': 'intel', GCC: 'gnu'][toolchain.compiler]
def mpi = toolchain.mpi ?: ['impi', 'OpenMPI', 'MPICH', 'MVAPICH2'].find { deps.has(it) }

// Each with its folder, the words for make, and the library that results.
def wrappers() {
    def all = []
    for (language in ['c', 'f']) {
        for (precision in ['DOUBLE', 'SINGLE']) {
            all << ["fftw2x${language}", ["PRECISION=MKL_${precision}"], "fftw2x${language}_${precision.toLowerCase()}_${compiler}"]
        }
        all << ["fftw3x${language}", [], "fftw3x${language}_${compiler}"]
    }
    def flavour = mpi == 'impi' ? [] : [mpi == 'OpenMPI' ? 'mpi=openmpi' : 'mpi=mpich2']
    for (integers in mpi ? ['lp64', 'ilp64'] : []) {
        def words = flavour + ["interface=${integers}"]
        for (precision in ['DOUBLE', 'SINGLE']) {
            all << ['fftw2x_cdft', words + ["PRECISION=MKL_${precision}"], "fftw2x_cdft_${precision}_${integers}"]
        }
        all << ['fftw3x_cdft', words, "fftw3x_cdft_${integers}"]
    }
    all
}

def wrapperFiles() { wrappers().collectMany { ["lib${it[2]}.a", "lib${it[2]}_pic.a"] } }

// Inside a step. It works on a copy, since MKL may be another module's.
def buildWrappers(mkl, destination) {
    if (!compiler) return cannotBuild("MKL's wrappers for FFTW need a toolchain with Intel's or GNU's compilers", at: 'toolchain')
    def work = buildDir / unique('interfaces')
    remove work
    run 'cp', '-RL', mkl / (version < '2024' ? 'interfaces' : 'share/mkl/interfaces'), work
    run 'chmod', '-R', 'u+w', work
    mkdir destination
    inside(work) {
        for (wrapper in wrappers()) {
            for (variant in ['': '', _pic: '-fPIC']) {
                def made = work / "made/${wrapper[2]}${variant.key}"
                mkdir made
                run 'make', '-f', 'makefile', 'libintel64', "compiler=${compiler}", wrapper[1],
                    wrapper[0] in ['fftw3xc', 'fftw3xf'] ? "install_to=${made}" : [], "MKLROOT=${mkl}", in: wrapper[0],
                    env: [INSTALL_DIR: made, SPEC_OPT: variant.value, COPTS: variant.value, CFLAGS: variant.value]
                copy made / "lib${wrapper[2]}.a", to: destination / "lib${wrapper[2]}${variant.key}.a"
            }
        }
    }
}
