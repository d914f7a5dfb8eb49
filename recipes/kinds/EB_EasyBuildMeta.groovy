kind 'EB_EasyBuildMeta', extend: 'python-packages', versions: '4.3..<6'
about 'EasyBuild: its framework, easyblocks and easyconfigs'

def python = fill('%(python)s')
def sitePackages = fill('lib/python%(pyshortver)s/site-packages')

step('install') {
    makeVisible(prefix)
    def installer = pythonInstaller(prefix)
    for (piece in ['framework', 'easyblocks', 'easyconfigs']) each(glob(buildDir / "easybuild?${piece}-*")) { folder ->
        inside(folder) {
            // Since 61, setuptools refuses to guess that there are no packages.
            if (piece == 'easyconfigs') substitute 'setup.py', ~/(?ms)^setup\((?!.*packages=)/, 'setup(packages=[],', optional: true
            shell param('preinstallopts'), installer.program, param('installopts'), installer.last
        }
    }
    undoDebianLayout(prefix)
    // So that what requires the package easybuild finds it.
    write prefix / sitePackages / "easybuild-${version}.egg-info", "Metadata-Version: 2.1\nName: easybuild\nVersion: ${version}\n"
}

module { setenv 'EB_INSTALLPYTHON', capture('python', python, '-c', 'import sys; print(sys.executable)') }

check {
    files 'bin/eb'
    dirs sitePackages, 'easybuild/easyconfigs'
    run 'eb', '--version', prints: version
}
