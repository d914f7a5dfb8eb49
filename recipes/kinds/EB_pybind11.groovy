kind 'EB_pybind11', extend: 'CMakePythonPackage', versions: '2.9..<4', defaults: [runtest: 'check']
about 'pybind11, installed for both CMake and pip'

stage {
    if (param('runtest') == true) command 'test', program: 'make check'
    before('install', in: sourceDir) { installByPython(prefix) }
}

check {
    files 'share/cmake/pybind11/pybind11Config.cmake'
    dirs 'include/pybind11'
    run fill('%(python)s'), '-c', "import os, pybind11; os.stat(pybind11.get_include() + '/pybind11/pybind11.h')"
}
