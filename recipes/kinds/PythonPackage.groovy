kind 'PythonPackage', extend: 'python-packages'
about 'pip install, or setup.py'

takePythonSources()

pip { buildByPip() }
