kind 'FortranPythonPackage', extend: 'numpy-distutils'
about 'A Python package with Fortran, built by numpy.distutils'

takePythonSources()

pip {
    buildByPip()
    buildByNumpyDistutils()
}
