kind 'numpy-distutils', extend: 'python-packages'
about "Compiling Fortran for Python by numpy's older build system"

// Inside a stage.
def buildByNumpyDistutils() {
    def build = [fill('%(python)s'), 'setup.py build']
    // Otherwise it may take LDFLAGS in place of its own flags, -shared among them.
    env NPY_DISTUTILS_APPEND_FLAGS: '1'
    if (toolchain.compiler in ['GCC', 'system']) command 'build', program: build, last: '--fcompiler=gnu95'
    else if ("${toolchain.compiler}".toLowerCase().contains('intel')) command 'build', program: build, last: '--compiler=intel --fcompiler=intelem'
    else cannotBuild "numpy.distutils does not know the compilers of ${toolchain.compiler}", at: 'toolchain'
}
