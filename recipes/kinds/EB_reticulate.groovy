kind 'EB_reticulate', extend: 'RPackage', versions: '1.25..<2'
about "R's reticulate, tied to the Python of its dependencies"

// Most files get their Python through another dependency. Left to itself, reticulate would download one.
def python = deps.has('Python', external: false) ? deps['Python'].root / 'bin/python' :
    capture('reticulate-python', 'sh', '-c', 'echo "${EBROOTPYTHON:-/usr}/bin/python3"', first: true)

module { setenv 'RETICULATE_PYTHON', python }
