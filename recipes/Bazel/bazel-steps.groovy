// What the recipe Bazel and the kind EB_Bazel share.
include 'compiler-paths'

// Bazel has no JDK of its own for POWER.
def bazelArguments = ["--jobs=${jobs}", version >= '7' ? '--tool_java_runtime_version=local_jdk' : '--host_javabase=@local_jdk//:jdk']

// Bazel clears the environment of the tools that it builds and then runs.
def staticRuntime = [BAZEL_LINKOPTS: '-static-libstdc++:-static-libgcc', BAZEL_LINKLIBS: '-l%:libstdc++.a']

def installBazel = {
    step('install') { copy 'output/bazel', into: prefix / 'bin' }
    check { run 'bazel', '--version', prints: version }
}

requiresOs command: 'unzip', deb: 'unzip', rpm: 'unzip'
if (!deps.has('Zip')) requiresOs command: 'zip', deb: 'zip', rpm: 'zip'
resources memory: '8G', disk: '4G', time: '1h'
