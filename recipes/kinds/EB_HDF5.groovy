kind 'EB_HDF5', extend: ['ConfigureMake', 'mpi-runs'], versions: '1.10..<2'
about 'HDF5 with its C++ and Fortran interfaces, by its configure script'

def parallel = toolchain.options.usempi ? true : false
def filters = [Szip: ['szlib', '-lsz'], zlib: ['zlib', '-lz']].findAll { deps.has(it.key, system: true) }

stage {
    // What the policy takes from the host is found without help.
    for (filter in filters) args "--with-${filter.value[0]}${deps.has(filter.key) ? "=${deps[filter.key].root}" : ''}"
    with 'pic', 'pthread'
    // Its authors do not support thread safety beside the C++, Fortran and high-level interfaces.
    enable 'shared', 'cxx', 'fortran', 'threadsafe', 'unsupported', parallel: parallel
    define FC: variable('F90')
    targets "FC=${variable('F90')}"
    if (parallel) {
        // MPI's old C++ bindings clash with HDF5's.
        targets "CXXFLAGS=${variable('CXXFLAGS')} ${mpiLibrary() in ['OpenMPI', 'NVHPC'] ? '-DOMPI_SKIP_MPICXX' : '-DMPICH_IGNORE_CXX_SEEK'}"
        env RUNPARALLEL: 'mpirun -np $${NPROCS:=3}'
    }
}
if (parallel && param('runtest')) before('test') { allowRanks() }

after('install') {
    write prefix / 'lib/pkgconfig/hdf5.pc', """\
Name: HDF5
Description: The HDF5 data format and library
Version: ${version}
Cflags: -I${prefix}/include
Libs: -L${prefix}/lib ${(['-lhdf5'] + filters.collect { it.value[1] }).join(' ')}
"""
}

check {
    def tools = 'c++ copy debug diff dump import jam ls mkgrp perf_serial redeploy repack repart stat unjam'.tokenize()
    files tools.collect { "bin/h5${it}" }, parallel ? ['bin/h5pcc', 'bin/h5perf', 'bin/h5pfc', 'bin/ph5diff'] : ['bin/h5cc', 'bin/h5fc']
    files(['', '_cpp', '_fortran', '_hl', '_hl_cpp', 'hl_fortran'].collect { "lib/libhdf5${it}.so" })
    dirs 'include'
}

module { setenv 'HDF5_DIR', prefix }
