kind 'MakeCp', extend: ['ConfigureMake', 'copied-files']
about 'make, then copying files'

if (!param('with_configure', default: false, help: 'Run ./configure first')) replace('configure') { }

replace('install') { copyListedFiles(part.main && param('start_dir') ? [sourceDir, part.root] : [sourceDir]) }
