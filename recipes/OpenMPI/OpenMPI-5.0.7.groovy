recipe 'OpenMPI', '5.0.7'
about 'An implementation of MPI, for shared memory and TCP', homepage: 'https://www.open-mpi.org', license: 'BSD-3-Clause-Open-MPI'
moduleClass 'mpi'

source("https://download.open-mpi.org/release/open-mpi/v5.0/openmpi-${version}.tar.bz2") {
    debian "openmpi_${version}.orig.tar.xz"
}

dep 'zlib/1.3.1'
requiresOs command: 'perl', deb: 'perl', rpm: 'perl'
requiresCompiler 'fortran', problem: 'Open MPI needs a Fortran compiler', fix: 'install gfortran, or add --toolchain GCCcore/14.2.0'
resources time: '40m'

// A site adds its fabric with a policy: amend('OpenMPI') { stage { with ucx: '/usr' } }
build('EB_OpenMPI', runtest: false) {
    // OpenSHMEM needs UCX, and the manuals come ready made.
    disable 'oshmem', 'sphinx', 'dependency-tracking'
}

module { family 'mpi' }
