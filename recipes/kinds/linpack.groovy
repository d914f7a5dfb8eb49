kind 'linpack', extend: ['ConfigureMake', 'mpi-runs']
about "HPL's makefiles, which HPCC has too"

if (!toolchain.mpi || !toolchain.blas) cannotBuild "${name} needs a toolchain with an MPI and a BLAS"

// HPL lies in the folder `hpl`, and its makefiles reach it by the path `top`.
def buildLinpack(hpl, top) {
    replace('configure') {
        run 'bash', 'make_generic', in: hpl / 'setup'
        remove hpl / 'Make.UNKNOWN'
        symlink 'setup/Make.UNKNOWN', hpl / 'Make.UNKNOWN'
    }
    stage {
        vars TOPdir: top, CC: variable('MPICC'), MPICC: variable('MPICC'), LINKER: variable('MPICC'),
            LAlib: variable('LIBLAPACK_MT'), HPL_OPTS: variable('CPPFLAGS'), CCFLAGS: ['$(HPL_DEFS)', variable('CFLAGS')],
            LINKFLAGS: [variable('CFLAGS'), variable('LDFLAGS'), variable('LIBS')]
        // Intel's compilers optimise unasked, which spoils the routine that measures the machine's precision.
        if (toolchain.compiler == 'intel-compilers') vars CCNOOPT: '$(HPL_DEFS) -O0'
    }
}
