kind 'PythonPackage', extend: 'python-packages', defaults: [source_urls: ['pypi:%(name)s']]
about 'pip install, or setup.py'

takePythonSources()

def buildCommand = param('buildcmd', default: '')

pip {
    if (!installsByPip()) command 'build', program: [fill('%(python)s'), 'setup.py', buildCommand ?: 'build']
    else if (buildCommand) command 'build', program: buildCommand
    testByPython()
    command('install', pythonInstaller(prefix))
    if (part.main) before('install') { makeVisible(prefix) }
    after('install') { undoDebianLayout(prefix) }
}
