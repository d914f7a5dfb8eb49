kind 'EB_Bazel', versions: '5..7'
about 'Bazel, which compiles itself from its dist archive'

include 'Bazel/bazel-steps'

def tests = param('runtest')
if (!toolchain.system) bazelArguments += bazelCompilerPaths(variable('EBROOTGCCCORE'))
if (param('static', default: true, help: "Link GCC's libraries statically")) env staticRuntime
// Its tests mount this folder, so it must be no link. Old versions refuse one among the sources.
env TMPDIR: scratch
// From version 7 on it asks a registry for its modules, and the tests download their rules.
if (tests || version >= '7') sandbox network: true

step('build', installs: false) {
    def rules = 'src/main/java/com/google/devtools/build/lib/BUILD'
    when(exists(rules)) { run 'sed', '-i', 's|`mktemp -d /tmp/tmp.XXXXXXXXXX`|$$(mktemp -d)|', rules }
    env EMBED_LABEL: version, EXTRA_BAZEL_ARGS: bazelArguments, VERBOSE: 'yes'
    shell param('prebuildopts'), 'bash compile.sh'
}

// With --batch, no server outlives the build.
if (tests) step('test', installs: false) {
    shell param('pretestopts'), 'output/bazel --batch', quote("--output_user_root=${scratch}/bazel"), tests == true ? 'test' : tests,
        bazelArguments.collect { quote(it) }, '--subcommands --verbose_failures --build_tests_only', param('testopts')
}

installBazel()
