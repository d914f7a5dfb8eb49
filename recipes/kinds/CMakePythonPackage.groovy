kind 'CMakePythonPackage', extend: ['CMakeMake', 'python-packages']
about 'A Python package that CMake builds and installs'

takePythonSources()
