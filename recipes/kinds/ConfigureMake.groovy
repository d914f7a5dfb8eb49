kind 'ConfigureMake', extend: 'makefiles'
about './configure, make and make install'

def program = param('configure_cmd', default: './configure', help: 'In place of ./configure') ?: './configure'
def programPrefix = param('configure_cmd_prefix', default: '', help: 'Joined to the front of that')
def prefixOption = param('prefix_opt', help: 'In place of --prefix=')
def withoutPrefix = param('configure_without_installdir', default: false, help: 'Give configure no prefix')
def plainTar = param('tar_config_opts', default: false, help: "Skip Automake's probe for tar, which hangs for some large user ids")
def buildSystem = param('build_type', default: '', help: 'For --build')
def hostSystem = param('host_type', default: '', help: 'For --host')

autotools {
    def hasOption = prefixOption != null && prefixOption != false
    if (program != './configure' || programPrefix || hasOption || withoutPrefix || plainTar) {
        command 'configure', program: [
            plainTar ? '''am__tar='tar chf - "$$tardir"' am__untar='tar xf -' am_cv_prog_tar_ustar=untested''' : '',
            "${programPrefix}${program}",
            withoutPrefix ? '' : "${hasOption ? prefixOption : '--prefix='}${prefix}",
        ]
    }
    if (buildSystem) args "--build=${buildSystem}"
    if (hostSystem) args "--host=${hostSystem}"
    buildByMake()
    testBy 'make'
    installByMake()
}
