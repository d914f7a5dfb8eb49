recipe 'base', '1.0'
about 'Loads classes', homepage: 'https://example.org'
def loud = option('loud', default: true, help: 'Say more')
source "https://example.org/base-${version}.tar.gz"
requiresOs command: 'sh', deb: 'dash', rpm: 'bash'
step('build') { run 'sh', '-c', 'true', "-j${jobs}" }
step('install') { if (loud) ['a', 'b'].each { copy 'file', prefix / "bin/${it}" } }
check {
    files 'bin/a'
    run 'echo', version, prints: version
}
step('own') { copy file('site.toml'), prefix / 'etc/' }
module { setenv 'BASE', prefix }
