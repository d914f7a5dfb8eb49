kind 'ConfigureMakePythonPackage', extend: ['makefiles', 'python-packages']
about 'A Python package that a Python script configures for make'

takePythonSources()

autotools {
    command 'configure', program: fill('%(python)s')
    buildByMake()
    testByPython()
    installByMake()
}
