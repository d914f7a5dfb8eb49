recipe 'Bazel', '7.7.0'
about 'The build system of JAX and TensorFlow', homepage: 'https://bazel.build', license: 'Apache-2.0'
moduleClass 'devel'

// The checksum is the one in EasyBuild's Bazel recipe. This archive holds its Java dependencies.
source github('bazelbuild/bazel', tag: version, asset: "bazel-${version}-dist.zip")

buildDep 'Python/3.13.5'
requiresCompiler 'cxx', flags: ['-std=c++17'], problem: 'Bazel is written in C++17'

def jdk = option('jdk', default: '/usr/lib/jvm/java-21-openjdk' + platform.select(x86_64: '-amd64', aarch64: '-arm64', ppc64le: '-ppc64el', default: ''),
    help: "A JDK 21's folder, which Bazel also needs to run")
requiresPath jdk / 'bin/javac', problem: 'there is no JDK 21', fix: 'install one, and name its folder with --option Bazel:jdk=…'

include 'bazel-steps'
if (!toolchain.system) bazelArguments += bazelCompilerPaths(toolchain.root)

step('build') {
    // Later releases of this module use macro(), which Bazel 7 does not have.
    write 'MODULE.bazel', '\nsingle_version_override(module_name = "bazel_features", version = "1.21.0")\n', append: true
    env JAVA_HOME: jdk, EMBED_LABEL: version, EXTRA_BAZEL_ARGS: bazelArguments
    env staticRuntime
    run 'bash', 'compile.sh'
}
installBazel()

module { setenv JAVA_HOME: jdk }
