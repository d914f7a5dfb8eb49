kind 'CargoPythonBundle', extend: ['crates', 'PythonBundle'],
    defaults: [default_easyblock: 'CargoPythonPackage'], overrides: [exts_defaultclass: 'CargoPythonPackage']
about 'Python packages with Rust, listed as extensions, and their crates'
