kind 'CargoPythonPackage', extend: ['crates', 'PythonPackage']
about 'A Python package with Rust, built from listed crates'

stage { replace('configure') { useListedCrates() } }
