kind 'EB_netCDF_minus_Fortran', extend: ['ConfigureMake', 'mpi-runs'], versions: '4.5..<5'
about "netCDF's Fortran library"

// Tells its C sources how Fortran names their functions.
if (toolchain.compiler in ['GCC', 'system']) appendFlags CPPFLAGS: '-DgFortran'

stage {
    if (toolchain.options.pic) with 'pic'
    define FC: variable('F90'), FCFLAGS: variable('FFLAGS')
}
if (param('runtest')) before('test') { allowRanks() }

check { files 'bin/nf-config', 'include/netcdf.inc', 'include/netcdf.mod', 'include/typesizes.mod', 'lib/libnetcdff.a', 'lib/libnetcdff.so' }
