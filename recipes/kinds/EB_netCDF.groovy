kind 'EB_netCDF', extend: ['CMakeMake', 'mpi-runs'], versions: '4.7..<5'
about "netCDF's C library, by CMake"

stage {
    for (each in [bzip2: 'bz2', cURL: 'curl', libxml2: 'xml2', Szip: 'sz', zlib: 'z'].findAll { deps.has(it.key) }) {
        define "${each.key.toUpperCase()}_INCLUDE_DIR", deps[each.key].root / 'include'
        define "${each.key.toUpperCase()}_LIBRARY", deps[each.key].libDir / "lib${each.value}.so"
    }
    if (deps.has('HDF5')) {
        def hdf5 = deps['HDF5']
        env HDF5_ROOT: hdf5.root
        define USE_HDF5: true, HDF5_INCLUDE_DIR: hdf5.root / 'include', HDF5_C_LIBRARY: hdf5.libDir / 'libhdf5.so'
        if (version < '4.9.3') define HDF5_HL_LIBRARY: hdf5.libDir / 'libhdf5_hl.so'
    }
    if (deps.has('PnetCDF')) define ENABLE_PNETCDF: true, PNETCDF_INCLUDE_DIR: deps['PnetCDF'].root / 'include'
}
if (param('runtest')) before('test') { allowRanks() }

check {
    files 'bin/nc-config', 'bin/nccopy', 'bin/ncdump', 'bin/ncgen', 'bin/ncgen3', 'include/netcdf.h', 'lib/libnetcdf.a', 'lib/libnetcdf.so'
    run 'nc-config', '--help'
    run 'ncgen', '-h'
}
