kind 'CMakePythonPackage', extend: ['CMakeMake', 'python-packages'], defaults: [source_urls: ['pypi:%(name)s']]
about 'A Python package that CMake builds and installs'

takePythonSources()
