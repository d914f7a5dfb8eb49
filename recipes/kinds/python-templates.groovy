kind 'python-templates'
about 'The templates %(python)s and %(pyshortver)s, for any file that uses them'

def isDependency = deps.has('Python', external: false)

def pythonIsADependency() { isDependency }

template python: isDependency ? 'python' : 'python3'
template pyshortver: isDependency ? deps['Python'].version.tokenize('.').take(2).join('.') :
    capture('python-version', 'python3', '-c', "import sys; print('%d.%d' % sys.version_info[:2])", first: true)
