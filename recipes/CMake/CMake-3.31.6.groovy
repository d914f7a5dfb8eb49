recipe 'CMake', '3.31.6'
about 'A generator of build systems', homepage: 'https://cmake.org', license: 'BSD-3-Clause'
moduleClass 'devel'

source github('Kitware/CMake', asset: "cmake-${version}.tar.gz")

def https = option('https', default: false, help: "Let CMake download over HTTPS, with the system's OpenSSL")
if (https) requiresOs header: 'openssl/ssl.h', deb: 'libssl-dev', rpm: 'openssl-devel'
resources time: '1h'

// Release's own -O3 would override the site's level.
build 'EB_CMake', configure_cmd: './bootstrap', use_openssl: false,
    configopts: "--no-debugger -- -DCMAKE_USE_OPENSSL=${https} -DBUILD_CursesDialog=OFF -DBUILD_TESTING=OFF " +
        '-DCMAKE_C_FLAGS_RELEASE=-DNDEBUG -DCMAKE_CXX_FLAGS_RELEASE=-DNDEBUG'
skip 'links', 'link-lib64'

check {
    files 'bin/cmake', 'bin/ctest', 'bin/cpack'
    write 'probe.c', 'int main(void) { return 0; }\n'
    write 'CMakeLists.txt', '''\
cmake_minimum_required(VERSION 3.31)
project(probe C)
add_executable(probe probe.c)
enable_testing()
add_test(runs probe)
'''
    run prefix / 'bin/cmake', '-B', 'build'
    run prefix / 'bin/cmake', '--build', 'build'
    run prefix / 'bin/ctest', '--test-dir', 'build', prints: '100% tests passed'
}
