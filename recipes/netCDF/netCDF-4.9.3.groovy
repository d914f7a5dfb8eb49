recipe 'netCDF', '4.9.3'
about 'A file format and C library for gridded scientific data', homepage: 'https://www.unidata.ucar.edu/software/netcdf', license: 'BSD-3-Clause'
moduleClass 'data'

source github('Unidata/netcdf-c')

include 'OpenMPI/optional-mpi'
dep 'zlib/1.3.1'
dep 'HDF5/1.14.6', options: [mpi: parallel]
buildDep 'CMake/3.31.6', 'M4/1.4.19'
resources time: '5m'

build('EB_netCDF', build_shared_libs: true) {
    // Left alone, it would link whichever of curl, libxml2 and the compressors the build host has.
    for (feature in 'DAP BYTERANGE LIBXML2 FILTER_BLOSC FILTER_BZ2 FILTER_SZIP FILTER_ZSTD NCZARR_ZIP PLUGINS EXAMPLES TESTS'.tokenize()) {
        define "NETCDF_ENABLE_${feature}", false
    }
    define CMAKE_DISABLE_FIND_PACKAGE_Szip: true, CMAKE_C_FLAGS_RELEASE: '-DNDEBUG'
}

check {
    files 'include/netcdf.h', 'lib/libnetcdf.so'
    run prefix / 'bin/nc-config', '--has-parallel4', prints: parallel ? 'yes' : 'no'
    compileAndRun 'write-variable.c', '-lnetcdf'
    run prefix / 'bin/ncdump', 'squares.nc', prints: 'squares = 1, 4, 9, 16'
}
