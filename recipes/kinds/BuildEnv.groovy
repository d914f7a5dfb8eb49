kind 'BuildEnv', extend: 'Bundle'
about "A module that gives its user the variables of its toolchain's builds"

def wanted = param('build_env_vars', default: true, help: 'Set CC, CFLAGS, LIBBLAS and their kin') && !toolchain.system
def usual = ['CC', 'CXX', 'F77', 'F90', 'FC', 'CFLAGS', 'CXXFLAGS', 'FFLAGS', 'FCFLAGS', 'CPPFLAGS', 'LDFLAGS']
// Allowing more ranks than cores is for a build's tests, not for a user's jobs.
def names = (usual + toolchain.variables).unique().findAll { !it.startsWith('OMPI_MCA_') }.sort()

if (wanted) module {
    for (name in names) setenv name, capture(name, 'printf', '%s', variable(name))
}
