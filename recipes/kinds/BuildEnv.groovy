kind 'BuildEnv', extend: 'Bundle'
about "A module that gives its user the variables of its toolchain's builds"

def wanted = param('build_env_vars', default: true, help: 'Set CC, CFLAGS, LIBBLAS and their kin') && !toolchain.system
def usual = ['CC', 'CXX', 'F77', 'F90', 'FC', 'CFLAGS', 'CXXFLAGS', 'FFLAGS', 'FCFLAGS', 'CPPFLAGS', 'LDFLAGS']

if (wanted) module {
    for (name in (usual + toolchain.variables).unique().sort()) setenv name, capture(name, 'printf', '%s', variable(name))
}
