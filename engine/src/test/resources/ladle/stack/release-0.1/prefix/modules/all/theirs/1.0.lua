-- Written by Ladle for theirs/1.0. Edits are lost when it is regenerated.
help("A toy\n\nVersion: 1.0\nHomepage: https://example.org")
whatis("Description: A toy")
whatis("Version: 1.0")
whatis("Homepage: https://example.org")

conflict("theirs")

prepend_path("PATH", "/opt/ladle/prefix/software/theirs/1.0/bin")
prepend_path("CMAKE_PREFIX_PATH", "/opt/ladle/prefix/software/theirs/1.0")
setenv("EBROOTTHEIRS", "/opt/ladle/prefix/software/theirs/1.0")
setenv("EBVERSIONTHEIRS", "1.0")
