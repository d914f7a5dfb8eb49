-- Written by Ladle for standin/1.0. Edits are lost when it is regenerated.
help("standin\n\nVersion: 1.0")
whatis("Description: standin")
whatis("Version: 1.0")

conflict("standin")

prepend_path("PATH", "/opt/ladle/prefix/software/standin/1.0/bin")
prepend_path("CMAKE_PREFIX_PATH", "/opt/ladle/prefix/software/standin/1.0")
setenv("EBROOTSTANDIN", "/opt/ladle/prefix/software/standin/1.0")
setenv("EBVERSIONSTANDIN", "1.0")
