kind 'Waf', extend: 'programs'
about './waf configure, build and install'

def tests = param('runtest')

make {
    command 'configure', program: "./waf configure --prefix=${prefix}"
    command 'build', program: './waf build'
    if (tests && tests != true) command 'test', program: tests
    command 'install', program: './waf install'
}
