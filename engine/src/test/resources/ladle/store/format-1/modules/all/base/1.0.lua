-- Written by Ladle for base/1.0. Edits are lost when it is regenerated.
help("A dependency\n\nVersion: 1.0")
whatis("Description: A dependency")
whatis("Version: 1.0")

conflict("base")

prepend_path("PATH", "/opt/ladle/software/base/1.0/bin")
prepend_path("CMAKE_PREFIX_PATH", "/opt/ladle/software/base/1.0")
setenv("EBROOTBASE", "/opt/ladle/software/base/1.0")
setenv("EBVERSIONBASE", "1.0")
