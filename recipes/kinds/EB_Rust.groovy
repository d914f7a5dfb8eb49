kind 'EB_Rust', extend: 'ConfigureMake', versions: '1.60..<2'
about 'The Rust compiler and Cargo, built with their own LLVM'

def channel = param('channel', default: 'stable', help: 'stable, beta or nightly')

resources memory: '16G', disk: '30G', time: '4h'

// x.py starts by downloading the previous release's compiler, and verifies it.
sandbox network: true

stage {
    enable extended: true, docs: false
    args "--sysconfdir=${prefix}/etc", '--set=llvm.download-ci-llvm=false', "--set=rust.channel=${channel}"
    if (!deps.has('Ninja')) args '--set=llvm.ninja=false'
    // The compilers of the first stages have no run path to the toolchain's C++ library.
    prependPath 'LD_LIBRARY_PATH', variable('LD_RUN_PATH')
    env CARGO_HOME: buildDir / 'cargo'
    if (!param('build_cmd')) command 'build', program: "./x.py build -j ${jobs}"
    if (!param('install_cmd')) command 'install', program: "./x.py install -j ${jobs}"
}

check {
    files 'bin/cargo', 'bin/rustc', 'bin/rustdoc'
    dirs 'lib/rustlib', 'share/doc', 'share/man'
    run 'cargo', '--version'
    run 'rustc', '--version'
}
