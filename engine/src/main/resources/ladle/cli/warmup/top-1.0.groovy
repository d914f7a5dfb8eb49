recipe 'top', '1.0'
dep 'base/1.0'
step('install') { run 'install', '-D', '/bin/sh', prefix / 'bin/top' }
