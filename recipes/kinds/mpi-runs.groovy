kind 'mpi-runs'
about 'Starting a few MPI ranks on the build host, for tests and checks'

def wanted = param('mpi_tests', default: true, help: 'Run the tests and checks that start MPI ranks')

def runsRanks() { wanted }

// A recipe may have its MPI as a dependency, with no toolchain for it.
def mpiLibrary() { toolchain.mpi ?: ['OpenMPI', 'MPICH', 'impi'].find { deps.has(it) } }

// Inside a step or a check. The host may have fewer cores than a test has ranks, and in a container the builder is root.
def allowRanks(library = mpiLibrary()) {
    if (library == 'impi') env I_MPI_HYDRA_BOOTSTRAP: 'fork'
    if (!(library in ['OpenMPI', 'NVHPC'])) return
    env OMPI_ALLOW_RUN_AS_ROOT: '1', OMPI_ALLOW_RUN_AS_ROOT_CONFIRM: '1'
    // Version 4 reads the first pair of names and version 5 the second.
    env OMPI_MCA_rmaps_base_oversubscribe: '1', OMPI_MCA_hwloc_base_binding_policy: 'none'
    env PRTE_MCA_rmaps_default_mapping_policy: ':oversubscribe', PRTE_MCA_hwloc_default_binding_policy: 'none'
}
