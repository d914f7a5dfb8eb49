kind 'python-templates'
about 'The templates %(python)s and %(pyshortver)s, for any file that uses them'

def interpreter = part.whole.name == 'Python' ? part.whole : deps.has('Python', external: false) ? deps['Python'] : null

// Or the package that lists this one. Otherwise it is the host's.
def pythonIsADependency() { interpreter != null }

template python: interpreter ? 'python' : 'python3'
template pyshortver: interpreter ? interpreter.version.tokenize('.').take(2).join('.') :
    capture('python-version', 'python3', '-c', "import sys; print('%d.%d' % sys.version_info[:2])", first: true)
