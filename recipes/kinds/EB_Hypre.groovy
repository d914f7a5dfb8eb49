kind 'EB_Hypre', extend: 'ConfigureMake', versions: '2.20..<3'
about "hypre on the toolchain's MPI, BLAS and LAPACK"

if (!toolchain.mpi || !toolchain.blas) cannotBuild 'hypre needs a toolchain with an MPI and a BLAS'

stage {
    with 'MPI-include': variable('MPI_INC_DIR')
    for (library in ['BLAS', 'LAPACK']) args "--with-${library.toLowerCase()}-lib=-L${variable("${library}_LIB_DIR")} ${variable("LIB${library}")}"
    if (deps.has('CUDA')) with 'cuda', 'gpu-arch': fill('%(cuda_cc_space_sep_no_period)s')
}

check {
    files param('configopts').contains('--enable-shared') ? 'lib/libHYPRE.so' : 'lib/libHYPRE.a'
    dirs 'include'
}
