kind 'EB_sympy', extend: 'python-packages', versions: '1.10..<2'
about 'SymPy and its test suite'

def lenient = param('ignore_test_result', default: true, help: 'Run the tests, and install whatever they find')

takePythonSources()

pip {
    buildByPip(command: fill('%(python)s setup.py test'), ignoreResult: lenient)
    // Some tests compare a path with the one that its links lead to.
    if (param('runtest') != false) before('test') { env TMPDIR: realPath(variable('TMPDIR')) }
}

check {
    files 'bin/isympy'
    dirs fill('lib/python%(pyshortver)s/site-packages/sympy')
    run 'isympy', '--help'
}
