kind 'ModuleRC', overrides: [skipsteps: ['sanitycheck']]
about 'Another name for a module'

def target = deps.names.size() == 1 ? deps[deps.names[0]].module : null

if (target) module { aliasOf target }
else cannotBuild 'ModuleRC needs exactly one dependency, the module that it stands for', at: 'dependencies'
