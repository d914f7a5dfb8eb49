recipe 'HDF5', '1.14.6'
about 'A file format and library for large arrays', homepage: 'https://www.hdfgroup.org/solutions/hdf5', license: 'BSD-3-Clause'
moduleClass 'data'

source(github('HDFGroup/hdf5', tag: "hdf5_${version}"), saveAs: "hdf5-${version}.tar.gz") {
    debian "hdf5_${version}+repack.orig.tar.gz"
}

dep 'zlib/1.3.1'
include 'OpenMPI/optional-mpi'
requiresOs command: 'perl', deb: 'perl', rpm: 'perl'
requiresCompiler 'fortran', problem: 'HDF5 needs a Fortran compiler', fix: 'install gfortran, or add --toolchain GCCcore/14.2.0'
resources time: '20m'

build('EB_HDF5', toolchainopts: [usempi: parallel]) {
    disable 'static', 'tests', 'dependency-tracking'
    // Left alone, it would link the build host's.
    without 'szlib'
}

check {
    files 'lib/libhdf5.so', 'lib/libhdf5_cpp.so', 'lib/libhdf5_fortran.so', 'lib/libhdf5_hl.so'
    compileAndRun 'write-array.c', '-lhdf5', compiler: parallel ? 'mpicc' : cc
    run prefix / 'bin/h5dump', '--properties', 'squares.h5', prints: 'COMPRESSION DEFLATE'
    run prefix / 'bin/h5dump', 'squares.h5', prints: '1, 4, 9, 16'
}
