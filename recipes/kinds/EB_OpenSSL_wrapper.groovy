kind 'EB_OpenSSL_wrapper', extend: 'Bundle', versions: ['1.0', '1.1', '3']
about "Links to the host's OpenSSL, so that it gets the host's security updates; or else its component"

def wraps = param('wrap_system_openssl', default: true, help: "Link to the host's OpenSSL; without, build the component")
def minimum = param('minimum_openssl_version', default: '', help: "The oldest of the host's that will do") ?: version
if (!minimum.startsWith(version)) refuse "the version ${minimum} is no OpenSSL ${version}", at: 'minimum_openssl_version'

def series = version >= '3' ? '3' : version.tokenize('.').take(2).join('.')

// Few hosts still have the old series, so its source is fetched in case. Version 3 needs no download.
def fallsBack = series != '3'
if (wraps && !fallsBack) {
    overrides components: []
    requiresCompiler 'c', flags: ['-l:libssl.so.3'], problem: 'the host has no OpenSSL 3 to link to',
        fix: "install libssl-dev, openssl-devel or openssl3-devel; or build it, with the policy's rule: options 'OpenSSL/${version}', wrap_system_openssl: false"
}
if (wraps) step('install') { run 'sh', file('wrap-openssl.sh'), prefix, series, minimum, fallsBack ? '--if-there' : [] }

check {
    files 'bin/openssl', 'lib/libssl.so', 'lib/libcrypto.so', 'lib/libssl.so.*', 'lib/libcrypto.so.*', 'lib/pkgconfig/openssl.pc'
    dirs 'include/openssl'
    run 'openssl', 'version', prints: "OpenSSL ${series}"
    run 'openssl', 'dgst', '-sha256', stdin: 'abc', prints: 'ba7816bf8f01cfea'
}
