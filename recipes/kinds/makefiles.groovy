kind 'makefiles', extend: 'programs'
about 'Building, testing and installing by make, for the kinds that configure it'

def buildCommand = param('build_cmd', default: '', help: 'In place of make')
def buildTargets = param('build_cmd_targets', default: [], help: 'One build for each')
def testCommand = param('test_cmd', default: '', help: 'In place of make, for the tests')
def installCommand = param('install_cmd', default: '', help: 'In place of make install')

// Inside a stage.
def buildByMake() {
    if (!buildCommand && !buildTargets && part.maxJobs != 1) return
    // Files whose build_cmd takes no -j ask for one job, to be rid of it.
    def parallel = part.maxJobs == 1 ? [] : buildCommand ? ['-j', jobs] : "-j${jobs}"
    def builds = (buildTargets ?: ['']).collect { [buildCommand ?: 'make', it, parallel] }
    command 'build', program: builds[0]
    for (more in builds.drop(1)) after('build') { shell param('prebuildopts'), more, param('buildopts') }
}

// Inside a stage. runtest is true, or what to give the usual command.
def testBy(usual) {
    def wanted = param('runtest')
    if (wanted || testCommand) command 'test', program: [testCommand ?: usual, wanted && wanted != true ? wanted : '']
}

// Inside a stage.
def installByMake() {
    if (installCommand) command 'install', program: installCommand
}
