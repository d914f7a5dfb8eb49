kind 'installers', extend: 'prebuilt'
about "Running a vendor's installer"

def one = param('install_cmd', default: '', help: 'Runs in place of copying')
def several = param('install_cmds', default: [], help: 'The same, for several commands')
def commands = one ? [one] : several
def folders = param('prepend_to_path', default: [], help: 'For PATH; without it, the prefix itself')

def hasInstaller() { !commands.isEmpty() }

// Inside a step.
def runInstaller() {
    for (line in commands) shell param('preinstallopts'), line, param('installopts')
}

if (part.main) module {
    for (folder in given('prepend_to_path') ? folders : ['']) prependPath 'PATH', under(prefix, folder)
}
