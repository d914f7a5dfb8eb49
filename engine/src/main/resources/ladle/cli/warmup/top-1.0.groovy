recipe 'top', '1.0'
dep 'base/1.0'
step('install') { copy '/bin/sh', prefix / 'bin/top' }
