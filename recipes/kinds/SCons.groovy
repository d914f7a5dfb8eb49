kind 'SCons', extend: 'programs'
about 'scons and scons install'

def option = param('prefix_arg', help: 'In place of PREFIX=; empty for none')
def where = !given('prefix_arg') ? "PREFIX=${prefix}" : option ? "${option}${prefix}" : ''
def tests = param('runtest')

make {
    command 'build', program: ['scons', "-j${jobs}"], last: where
    if (tests) command 'test', program: ['scons', tests == true ? '' : tests]
    command 'install', program: ['scons', where, 'install']
}
