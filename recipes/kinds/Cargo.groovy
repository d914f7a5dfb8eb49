kind 'Cargo', extend: 'crates'
about 'cargo build, cargo test and cargo install'

def tests = param('enable_tests', default: true, help: 'Build and run the tests')
def lto = param('lto', default: '', help: 'fat, thin or off')
def profile = toolchain.options.debug ? 'dev' : 'release'

if (!deps.has('Rust')) requiresOs command: 'cargo', deb: 'cargo', rpm: 'cargo'

make {
    if (lto) env "CARGO_PROFILE_${profile.toUpperCase()}_LTO", lto
    replace('configure') { useListedCrates() }
    command 'build', program: ["cargo build --profile=${profile}", tests ? '--tests' : '', "-j ${jobs}"]
    if (tests) command 'test', program: "cargo test --profile=${profile}"
    command 'install', program: "cargo install --profile=${profile} --root=${prefix} --path=."
}

if (part.main) check { dirs 'bin' }
