kind 'EB_SLEPc', extend: ['ConfigureMake', 'mpi-runs'], versions: '3.17..<4', defaults: [runtest: 'test']
about 'SLEPc, with the compilers and options of its PETSc'

// EasyBuild reads it only for an installation in the source tree, which this kind does not make.
param('petsc_arch', default: '', help: 'Has no effect: configure names the build by itself')
if (!deps.has('PETSc')) cannotBuild 'SLEPc needs PETSc among its dependencies'

env SLEPC_DIR: sourceDir
stage {
    for (each in deps.names.findAll { !deps[it].buildOnly } - ['PETSc', 'Python']) {
        args "--with-${each.toLowerCase()}=1", "--with-${each.toLowerCase()}-dir=${deps[each].root}"
    }
    // Its makefile starts a parallel make by itself.
    command 'build', program: 'make'
}
if (!runsRanks()) skip 'test'
else if (param('runtest')) before('test') { allowRanks() }

check {
    files 'lib/libslepc.so'
    dirs 'include', 'lib', 'lib/slepc/conf'
}

module { setenv 'SLEPC_DIR', prefix }
