kind 'EB_Score_minus_P', extend: ['ConfigureMake', 'compiler-family'], versions: ['2.6', '3..<5', '8..<10']
about 'Score-P, and the tools that share its configure script: Scalasca, OTF2 and Cube'

def mpiNames = [OpenMPI: 'openmpi', impi: 'intel2', MPICH: 'mpich3', MVAPICH2: 'mpich3', psmpi: 'mpich3']
// On a Cray, configure finds the wrappers by itself.
def onCray = toolchain.mpi == 'cray-mpich'
if (toolchain.mpi && !onCray && !mpiNames[toolchain.mpi]) cannotBuild "the kind of ${name} does not know the MPI ${toolchain.mpi}"

// Its scripts keep the flags of the front end, the back end and MPI apart, and these would reach all three.
unsetenv 'CPPFLAGS'
unsetenv 'LDFLAGS'
unsetenv 'LIBS'

stage {
    // These versions take a library's folder for an answer if its path holds yes or no.
    if (name == 'Score-P' && version >= '8' && version < '8.5') before('configure') {
        for (script in ['backend', 'mpi', 'shmem'].collect { "build-${it}/configure" }) {
            substitute script, '*yes*|*no*', 'yes,*|no,*|*,yes|*,no', optional: true
            substitute script, '_lib}${with_', '_lib},${with_', optional: true
        }
    }
    if (!onCray) {
        def suite = byCompiler(gcc: 'gcc', intel: toolchain.options.oneapi ? 'oneapi' : 'intel', llvm: 'clang', nvidia: 'nvhpc')
        with 'nocross-compiler-suite': suite
        if (suite == 'clang' && name == 'Score-P' && version >= '9') enable 'llvm-plugin'
        if (mpiNames[toolchain.mpi]) with mpi: mpiNames[toolchain.mpi]
    }

    def tools = [CubeLib: 'cubelib', CubeWriter: 'cubew', OTF2: 'otf2', OPARI2: 'opari2', PDT: 'pdt', Qt5: 'qt', Qt6: 'qt', SIONlib: 'sionlib']
    for (tool in tools) if (deps.has(tool.key)) args "--with-${tool.value}=${deps[tool.key].root}/bin"
    for (library in [CUDA: 'libcudart', GOTCHA: 'libgotcha', libunwind: 'libunwind']) {
        if (deps.has(library.key)) args "--with-${library.value}=${deps[library.key].root}"
    }
    if (deps.has('CUDA')) enable 'cuda'
    if (deps.has('binutils')) with 'libbfd-include': deps['binutils'].root / 'include', 'libbfd-lib': deps['binutils'].libDir
    if (deps.has('PAPI')) with 'papi-header': deps['PAPI'].root / 'include', 'papi-lib': deps['PAPI'].libDir
}
