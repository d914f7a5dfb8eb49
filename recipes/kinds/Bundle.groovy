kind 'Bundle'
about 'Components, extensions, or only a module that loads others'

param('components', default: [], raw: true, help: 'Each (name, version, {parameters})')
param('default_component_specs', default: [:], raw: true, help: 'Parameters of every component')
param('default_easyblock', default: '', help: 'The kind of a component that names none')
param('sanity_check_components', default: [], help: 'The components whose own checks run')
param('sanity_check_all_components', default: false, help: 'Run the checks of them all')

// A bundle may pass a dependency off as itself, as GCC does with GCCcore.
def root = param('altroot', default: '', help: 'The dependency whose root EBROOT names')
def versioned = param('altversion', default: '', help: 'The dependency whose version EBVERSION names')

module {
    if (deps.has(root, external: false)) setenv "EBROOT${part.variable}", deps[root].root
    if (deps.has(versioned, external: false)) setenv "EBVERSION${part.variable}", deps[versioned].version
}
