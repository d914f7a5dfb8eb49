kind 'ninja-files'
about 'Building and installing by Ninja, for the kinds that configure it'

def buildCommand = param('build_cmd', default: '', help: 'In place of ninja')
def installCommand = param('install_cmd', default: '', help: 'In place of ninja, for installing')

// Inside a stage.
def buildByNinja() {
    command 'build', program: [buildCommand ?: 'ninja', "-j${jobs}"]
    command 'install', program: [installCommand ?: 'ninja', "-j${jobs}"], last: 'install'
}
