-- Written by Ladle for ours/1.0. Edits are lost when it is regenerated.
help("ours\n\nVersion: 1.0")
whatis("Description: ours")
whatis("Version: 1.0")

conflict("ours")

prepend_path("PATH", "/opt/ladle/prefix/software/ours/1.0/bin")
prepend_path("CMAKE_PREFIX_PATH", "/opt/ladle/prefix/software/ours/1.0")
setenv("EBROOTOURS", "/opt/ladle/prefix/software/ours/1.0")
setenv("EBVERSIONOURS", "1.0")
