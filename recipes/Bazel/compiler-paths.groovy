// For recipes that build with Bazel, which rejects as an "undeclared inclusion" any header outside the
// folders that it saw the compiler search. A compiler behind a symbolic link reports its own headers
// by either path, so Bazel's probe is shown both. One goes to C and one to C++, because a compiler
// lists a folder only once; Bazel unites the two lists. The build's actions see neither variable.
def bazelCompilerPaths = { root ->
    ["--repo_env=C_INCLUDE_PATH=${root}", "--repo_env=CPLUS_INCLUDE_PATH=${realPath(root)}"]
}
