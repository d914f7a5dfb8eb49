recipe 'Bazel', '7.7.0'
about 'The build system of JAX and TensorFlow', homepage: 'https://bazel.build', license: 'Apache-2.0'
moduleClass 'devel'

// The checksum is the one in EasyBuild's Bazel recipe. This archive holds its Java dependencies.
source github('bazelbuild/bazel', tag: version, asset: "bazel-${version}-dist.zip")

buildDep 'Python/3.13.5'
requiresOs command: 'zip', deb: 'zip', rpm: 'zip'
requiresOs command: 'unzip', deb: 'unzip', rpm: 'unzip'
requiresCompiler 'cxx', flags: ['-std=c++17'], problem: 'Bazel is written in C++17'

def jdk = option('jdk', default: '/usr/lib/jvm/java-21-openjdk' + platform.select(x86_64: '-amd64', aarch64: '-arm64', ppc64le: '-ppc64el', default: ''),
    help: "A JDK 21's folder, which Bazel also needs to run")
requiresPath jdk / 'bin/javac', problem: 'there is no JDK 21', fix: 'install one, and name its folder with --option Bazel:jdk=…'
resources memory: '8G', disk: '4G', time: '1h'

include 'compiler-paths'
// Bazel has no JDK of its own for POWER.
def arguments = ["--jobs=${jobs}", '--tool_java_runtime_version=local_jdk']
if (!toolchain.system) arguments += bazelCompilerPaths(toolchain.root)

step('build') {
    // Later releases of this module use macro(), which Bazel 7 does not have.
    write 'MODULE.bazel', '\nsingle_version_override(module_name = "bazel_features", version = "1.21.0")\n', append: true
    env JAVA_HOME: jdk, EMBED_LABEL: version, EXTRA_BAZEL_ARGS: arguments
    // Bazel clears the environment of the tools that it builds and then runs.
    env BAZEL_LINKOPTS: '-static-libstdc++:-static-libgcc', BAZEL_LINKLIBS: '-l%:libstdc++.a'
    run 'bash', 'compile.sh'
}
step('install') { copy 'output/bazel', into: prefix / 'bin' }

check { run 'bazel', '--version', prints: version }

module { setenv JAVA_HOME: jdk }
